/** Chaturaji: its name, seats, pieces, presets and options. */
export const chaturaji = {
  'family.chaturaji': 'チャトラージ',
  'side.chaturaji.south': '南軍',
  'side.chaturaji.west': '西軍',
  'side.chaturaji.north': '北軍',
  'side.chaturaji.east': '東軍',
  'goal.chaturaji': '駒を取って点を稼ぎます。四人のうち最高点の人が勝ちです。',
  'home.origin.chaturaji': 'インド、1030年ごろ',
  'home.about.chaturaji': '四人で遊ぶチャトランガ。動かす駒はさいころで決まり、取った駒が点になります。',
  'home.tour': '周遊に挑戦',

  'piece.king': '王',
  'piece.elephant': '象',
  'piece.horse': '馬',
  'piece.boat': '舟',
  'piece.pawn': '兵',
  'way.pawn.chaturaji': '台の先が指す向きに1マス進み、斜め前の駒を取ります。',
  'way.king.chaturaji': 'どの方向にも1マス進みます。王手はありません。',
  'power.promotes.chaturaji.by-square':
    '奥の端に着くと、その筋の駒（隅から順に舟、馬、象）に昇格します。中央の二筋では兵のままです。',
  'power.promotes.chaturaji.if-lost':
    '奥の端に着くと、その筋の駒（隅から順に舟、馬、象）が自軍になければ、それに昇格します。そうでなければ兵のままです。',

  'guide.basics.chaturaji':
    '四つの軍がアシュターパダの四隅から始め、それぞれ単独で戦います。手番は時計回りです。駒の台は、その軍の兵が進む向きを指しています。王手はなく、王もほかの駒と同じように取られます。',
  'guide.points-note.chaturaji':
    '古い記録は食い違い、抜けもあります。「原典」は記録が触れている点です。次の点も独自に決めたものです。南軍が先手であること、さいころを使う順は自由であること、54点はそれまでの得点に置き換わり、そこで終局すること、同点は同順位とすること。',
  'guide.worth.chaturaji': '取ると{count}点',
  'source.chaturaji.murray':
    '第3章でラグナンダナの記述を訳し、ビールーニーの記述と比べ、二つのさいころの使い方を検討しています。',
  'source.chaturaji.forbes': '棒さいころと、出た目の駒を必ず動かすという規則。',
  'source.chaturaji.ludii': 'マレーに基づく、ビールーニーのさいころ、駒の動き、得点。',
  'source.chaturaji.winther': '王を失った軍は動けなくなる、という現代の規則。',

  'preset.chaturaji': 'ビールーニー',
  'preset.chaturaji.summary': '四つの軍と二つのさいころ。ビールーニーが1030年ごろに見たゲームです。',
  'preset.chaturaji.source': 'ビールーニー『インド誌』。H・J・R・マレーと Ludii データベースによります。',
  'preset.chaturaji-bengal': 'ベンガル',
  'preset.chaturaji-bengal.summary':
    '1500年ごろのベンガルの文献による、棒さいころと舟の勝利。そのほかの規則は省いています。',
  'preset.chaturaji-bengal.source': 'ラグナンダナ。マレーの訳によります。',
  'preset.chaturaji-diceless': 'さいころなし',
  'preset.chaturaji-diceless.summary': 'さいころを使わず、各軍が好きな駒を一つ動かします。',
  'preset.chaturaji-diceless.source':
    'マレーは、当時のインドでもさいころなしで遊ばれていたと伝えています。そのほかの規則は chaturaji と同じです。',

  'option.chaturaji.dice': 'さいころ',
  'option.chaturaji.dice.summary': '動かせる駒を決めるさいころ。',
  'option.chaturaji.dice.source':
    'マレーによれば、ビールーニーは立方体のさいころ二つ、ラグナンダナは棒さいころを記しています。マレーは、さいころ一つにつき1手とする解釈に傾いています。ダンカン・フォーブズは一つだけ使います。マレーは、さいころを使わない後代の遊び方も伝えています。',
  'value.chaturaji.dice.two': '二つ',
  'value.chaturaji.dice.two.meaning':
    '六面のさいころ二つで、それぞれが1手です。1と5は王か兵、2は舟、3は馬、4と6は象を動かします。',
  'value.chaturaji.dice.long': '棒二つ',
  'value.chaturaji.dice.long.meaning':
    '四面の棒さいころ二つで、それぞれが1手です。2は舟、3は馬、4は象、5は王か兵を動かします。',
  'value.chaturaji.dice.one': '棒一つ',
  'value.chaturaji.dice.one.meaning': '四面の棒さいころ一つです。2は舟、3は馬、4は象、5は王か兵を動かします。',
  'value.chaturaji.dice.none': 'なし',
  'value.chaturaji.dice.none.meaning': 'さいころは使いません。手番ごとに好きな駒を一つ動かします。',

  'option.chaturaji.pass': 'パス',
  'option.chaturaji.pass.summary':
    'さいころを使わずに残せるかどうか。動かせる駒のない目は常に無効で、さいころなしではパスできません。',
  'option.chaturaji.pass.source':
    'フォーブズの訳では、出た目の駒を必ず動かします。マレーは、パチーシでは出目を使わなくてもよいと指摘しています。',
  'value.chaturaji.pass.off': '必ず動かす',
  'value.chaturaji.pass.off.meaning': '使える目は必ず使います。順番は自由です。',
  'value.chaturaji.pass.on': 'パスできる',
  'value.chaturaji.pass.on.meaning': 'さいころの一方または両方を使わずに手番を終えられます。',

  'option.chaturaji.triumph': '舟の勝利',
  'option.chaturaji.triumph.summary': '四つの舟を正方形に並べたときの規則。',
  'option.chaturaji.triumph.source':
    'ラグナンダナの規則で、マレーの訳によります。Ludii データベースが示すビールーニーの規則にはありません。',
  'value.chaturaji.triumph.off': 'なし',
  'value.chaturaji.triumph.off.meaning': '舟は、着いたマスの駒だけを取ります。',
  'value.chaturaji.triumph.on': 'あり',
  'value.chaturaji.triumph.on.meaning': '舟を動かして四つの舟の正方形を作ると、その中の敵の舟をすべて取ります。',

  'option.chaturaji.promotion': '昇格',
  'option.chaturaji.promotion.summary': '兵が向こう端で何になるか。選ぶことはできず、昇格しない兵はそのまま残ります。',
  'option.chaturaji.promotion.source':
    'マレーはラグナンダナの記述を、その筋の駒に昇格し、おそらくその駒を失った後に限る、と解しています。ここではそれ以外の条件を省き、二つ目の王は作りません。',
  'value.chaturaji.promotion.lost': '失った駒',
  'value.chaturaji.promotion.lost.meaning':
    '自軍にその駒がなければ、その筋の駒になります。隅から順に舟、馬、象です。中央の二筋では昇格しません。',
  'value.chaturaji.promotion.file': '常に',
  'value.chaturaji.promotion.file.meaning':
    '失ったかどうかにかかわらず、その筋の駒になります。中央の二筋では昇格しません。',
  'value.chaturaji.promotion.none': 'なし',
  'value.chaturaji.promotion.none.meaning': '兵のままです。',

  'option.chaturaji.kingless': '王を失った軍',
  'option.chaturaji.kingless.summary': '王を取られた軍がどうなるか。得点は残ります。',
  'option.chaturaji.kingless.source':
    '自分の王を残して三つの王を取ると賞がある、というビールーニーの記述から、軍は王を失っても残ると考えられます。マッツ・ヴィンテルの現代の規則では動けなくなります。盤から除くのは独自の変形です。',
  'value.chaturaji.kingless.plays': '続ける',
  'value.chaturaji.kingless.plays.meaning': 'そのまま指し続けます。',
  'value.chaturaji.kingless.frozen': '動けない',
  'value.chaturaji.kingless.frozen.meaning': '盤に残って取られることはありますが、もう動けません。',
  'value.chaturaji.kingless.removed': '取り除く',
  'value.chaturaji.kingless.removed.meaning': '盤から除かれ、だれの得点にもなりません。',

  'option.chaturaji.end': '終局',
  'option.chaturaji.end.summary':
    'いつ終局するか。一つの軍が自分の王を残して三つの王を取ったとき、どの軍も動けないときにも終わります。',
  'option.chaturaji.end.source':
    'Ludii データベースが示すビールーニーの規則には、得点の数え方はありますが、いつ終わるかは書かれていません。',
  'value.chaturaji.end.last-king': '最後の王',
  'value.chaturaji.end.last-king.meaning': '王が一つだけになったとき。',
  'value.chaturaji.end.last-army': '最後の軍',
  'value.chaturaji.end.last-army.meaning': '駒の残っている軍が一つだけになったとき。',

  'option.chaturaji.quiet-limit': '巡数制限',
  'option.chaturaji.quiet-limit.summary': '駒を取らず兵も動かさないまま、この巡数が過ぎると終局します。',
  'option.chaturaji.quiet-limit.source': '必ず終局させるための、独自の規則です。',
  'value.chaturaji.quiet-limit.number': '{count}巡',
  'value.chaturaji.quiet-limit.number.meaning': '駒を取らず兵も動かさないまま、{count}巡が過ぎたとき。',

  'mark.ready': '出目で動かせます',
  'chaturaji.worth': '取ると{count}点です。',
  'chaturaji.seed': 'さいころのシード',
  'chaturaji.seed-note': '同じシードなら同じ目が出ます（リンクでの対局を除く）。コンピューターには知らされません。',
  'chaturaji.bad-seed': 'シードは 0 から 18446744073709551615 までの整数にしてください。',
  'chaturaji.first-tip': 'さいころは自動で振られます。動かせる駒には青い枠が付きます。',
  'chaturaji.turn-board': '盤を次の軍の側へ回す',
  'chaturaji.to-throw': '{side}が振る番',
  'chaturaji.throws': '{army}の出目は {faces} です。',
  'chaturaji.die': '{face}（{pieces}）',
  'chaturaji.dice-of': '{army}のさいころ',
  'chaturaji.spent': '使用済み',
  'chaturaji.no-move': '動かせません。',
  'chaturaji.points': '{count}点',
  'chaturaji.kingless': '王なし',
  'chaturaji.out': '脱落',
  'chaturaji.retired.resignation': '投了',
  'chaturaji.retired.time': '時間切れ',
  'chaturaji.resign-note': 'ほかの人が続ける場合、その軍はコンピューターが引き継ぎます。',
  'chaturaji.choose-throw': 'さいころの目を選んでください。',
  'chaturaji.chance': '{army}が1位になる見込み',
  'chaturaji.countdown': '駒を取らず兵も動かさなければ、あと{count}巡以内に終局です。',
  'chaturaji.shared': '{armies}が同点で1位',
  'chaturaji.ending.three-kings': '自分の王を残したまま三つの王を取ったので、54点になります。',
  'chaturaji.ending.last-king': '王が一つだけになりました。',
  'chaturaji.ending.last-army': '残っている軍が一つだけになりました。',
  'chaturaji.ending.quiet-limit': '駒を取らず兵も動かさないまま、制限の巡数に達しました。',
  'chaturaji.ending.no-moves': 'どの軍も動けません。',
  'chaturaji.ending.resignation': '投了により終局しました。抜けた人は下位になります。',
  'chaturaji.ending.time': '持ち時間が切れました。切れた人は、残った人より下位になります。',
};
