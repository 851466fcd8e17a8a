/** Chaturanga: its name, seats, pieces, presets and options. */
export const chaturanga = {
  'family.chaturanga': 'チャトランガ',
  'side.chaturanga.south': '白',
  'side.chaturanga.north': '黒',
  'goal.chaturanga': '自分の王を守りながら、相手の王を詰ませば勝ちです。',
  'home.origin.chaturanga': 'グプタ朝インド',
  'home.about.chaturanga': 'チェスや将棋の祖先。象・馬・車・兵の四軍で王を追い詰めます。',

  'piece.raja.as.shatranj': '王（シャー）',
  'piece.mantri.as.shatranj': '大臣（フィルザーン）',
  'piece.gaja.as.shatranj': '象（フィール）',
  'piece.ashva.as.shatranj': '馬（ファラス）',
  'piece.ratha.as.shatranj': '車（ルフ）',
  'piece.padati.as.shatranj': '兵（バイダク）',
  'piece.padati': '兵',
  'piece.mantri': '大臣',
  'piece.gaja': '象',
  'piece.ashva': '馬',
  'piece.ratha': '車',
  'piece.raja': '王',
  'insignia.padati.as.shatranj': '歩兵',
  'insignia.mantri.as.shatranj': '王の補佐役',
  'insignia.gaja.as.shatranj': '戦象',
  'insignia.ashva.as.shatranj': '騎兵',
  'insignia.ratha.as.shatranj': '戦車',
  'insignia.raja.as.shatranj': '国王',
  'insignia.padati': 'パダーティ（歩兵）',
  'insignia.mantri': 'マントリ',
  'insignia.gaja': 'ガジャ',
  'insignia.ashva': 'アシュヴァ',
  'insignia.ratha': 'ラタ（戦車）',
  'insignia.raja': 'ラージャ',
  'power.promotes.chaturanga.by-square':
    '最奥の段に着くと、そのマスに最初に置かれていた相手の駒と同じ種類に昇格します。王のマスでは兵のままです。',
  'power.promotes.chaturanga.if-lost':
    '最奥の段に着くと、そのマスに最初に置かれていた相手の駒と同じ種類を自軍が失っていれば、それに昇格します。そうでない場合と王のマスでは、兵のままです。',
  'drawn.cure.chaturanga':
    'エンジン同士の対局では、兵が強い駒に昇格でき、王だけになると負ける標準のチャトランガで、引き分けが少なくなりました。',

  'guide.basics.chaturanga.as.shatranj':
    '盤は無地で、市松模様も×印もありません。駒はチェスと同じく、敵の駒のマスに進んで取ります。キャスリング、兵の2マス前進、アンパッサンはありません。',
  'guide.game.shatranj': 'シャトランジ',
  'guide.basics.chaturanga':
    '盤はアシュターパダと呼ばれ、市松模様はなく、×印も勝負には関係しません。チェスと同じく、相手の駒のマスに動いて取ります。キャスリング、兵の2マス前進、アンパッサンはありません。',
  'guide.points-note.chaturanga':
    'チャトランガの正確なルールは失われています。「原典」は古い記録が触れている点です。終局の条件と、昇格できない兵の扱いは復元したものです。',
  'source.chaturanga.wikipedia': '初期配置、三種の象、昇格のルール、歴史。',
  'source.chaturanga.murray':
    'ステイルメイト、裸の王、隅の象についてのアル＝アドリーの記録と、ビールーニーの象（間接の引用）。',

  'preset.chaturanga': '標準',
  'preset.chaturanga.summary': '王は互い違いに並び、象は斜めに跳び、兵は失った駒に昇格します。',
  'preset.chaturanga.source': '一般的な復元。終局の条件はシャトランジから借用',
  'preset.chaturanga-adli': 'アル＝アドリー',
  'preset.chaturanga-adli.summary': '象は隅から始めて縦横に跳び、ステイルメイトにされた側が勝ちます。',
  'preset.chaturanga-adli.source': 'インドの指し方についてのアル＝アドリーの記録（840年ごろ）。マレーによる',
  'preset.chaturanga-biruni': 'ビールーニー',
  'preset.chaturanga-biruni.summary': '象は四本の脚と鼻の方向へ、将棋の銀将のように動きます。',
  'preset.chaturanga-biruni.source': 'ビールーニー（1030年ごろ）。マレーによる',
  'preset.chaturanga-fairy': 'Fairy-Stockfish',
  'preset.chaturanga-fairy.summary': 'ほかのソフトのチャトランガ。王は e 筋に並び、王だけになっても指し続けます。',
  'preset.chaturanga-fairy.source': 'Fairy-Stockfish のチャトランガ',
  'preset.shatranj': 'シャトランジ',
  'preset.shatranj.summary': 'ペルシアのゲーム。王は d 筋に並び、兵は必ず大臣に昇格します。',
  'preset.shatranj.source': 'ペルシアのゲーム。Fairy-Stockfish に準拠',

  'option.chaturanga.elephant': '象',
  'option.chaturanga.elephant.summary': '象の動き方。',
  'option.chaturanga.elephant.source':
    '記録に残る動きは三つです。ペルシアのもの、アル＝アドリー（840年ごろ）のもの、ビールーニー（1030年ごろ）のものです（H・J・R・マレーによる）。',
  'value.chaturanga.elephant.alfil': 'アルフィル',
  'value.chaturanga.elephant.alfil.meaning': 'ペルシアと同じく、斜めに2マス跳びます。',
  'value.chaturanga.elephant.dabbaba': 'ダッバーバ',
  'value.chaturanga.elephant.dabbaba.meaning': 'アル＝アドリーに従い、縦横に2マス跳びます。',
  'value.chaturanga.elephant.silver': '銀将',
  'value.chaturanga.elephant.silver.meaning': 'ビールーニーに従い、斜めか前に1マス進みます。',

  'option.chaturanga.promotion': '昇格',
  'option.chaturanga.promotion.summary':
    '最奥の段で兵が何になるか。選ぶことはできず、昇格しなかった兵はそこに留まります。',
  'option.chaturanga.promotion.source':
    'マスによる昇格は中国語版ウィキペディアの記述に、大臣だけへの昇格はシャトランジによります。昇格できない兵の扱いは私たちの復元です。',
  'value.chaturanga.promotion.lost': '失った駒',
  'value.chaturanga.promotion.lost.meaning':
    'そのマスに最初にいた相手の駒と同じ種類を、自分が失っていればそれになります。王のマスでは昇格しません。',
  'value.chaturanga.promotion.square': 'マスの駒',
  'value.chaturanga.promotion.square.meaning':
    '失ったかどうかによらず、そのマスに最初にいた相手の駒と同じ種類になります。王のマスでは昇格しません。',
  'value.chaturanga.promotion.mantri': '大臣',
  'value.chaturanga.promotion.mantri.meaning': '必ず大臣になります。',

  'option.chaturanga.stalemate': 'ステイルメイト',
  'option.chaturanga.stalemate.summary': '王手ではないのに指す手がない側の扱い。',
  'option.chaturanga.stalemate.source':
    '負けとするのはシャトランジからの借用です。アル＝アドリーは、インドではステイルメイトにされた側が勝ったと述べています（マレーによる）。',
  'value.chaturanga.stalemate.loses': '負け',
  'value.chaturanga.stalemate.loses.meaning': 'その側の負けです。',
  'value.chaturanga.stalemate.wins': '勝ち',
  'value.chaturanga.stalemate.wins.meaning': 'その側の勝ちです。',
  'value.chaturanga.stalemate.draw': '引き分け',
  'value.chaturanga.stalemate.draw.meaning': '引き分けです。',

  'option.chaturanga.bare-king': '裸の王',
  'option.chaturanga.bare-king.summary': '王だけになった側の扱い。',
  'option.chaturanga.bare-king.source':
    '取り返しの一手はシャトランジからの借用です。アル＝アドリーは、インドでは認められなかったと述べています（マレーによる）。',
  'value.chaturanga.bare-king.reply': '一手の猶予',
  'value.chaturanga.bare-king.reply.meaning': 'その側の負けです。ただし次の一手で相手の最後の駒を取れば引き分けです。',
  'value.chaturanga.bare-king.immediate': '即負け',
  'value.chaturanga.bare-king.immediate.meaning': 'その側はただちに負けです。',
  'value.chaturanga.bare-king.off': '続行',
  'value.chaturanga.bare-king.off.meaning': 'そのまま指し続けます。',

  'option.chaturanga.setup': '初期配置',
  'option.chaturanga.setup.summary': '初期配置。大臣は中央のもう一方のマスに立ちます。',
  'option.chaturanga.setup.source':
    '中国語版ウィキペディアの配置では王は互い違いで、ペルシアでは向かい合います。象を隅に置くのはアル＝アドリーの記録です（マレーによる）。',
  'value.chaturanga.setup.crosswise': '互い違い',
  'value.chaturanga.setup.crosswise.meaning': '王は e1 と d8 です。',
  'value.chaturanga.setup.facing-d': 'd 筋',
  'value.chaturanga.setup.facing-d.meaning': '王は d1 と d8 です。',
  'value.chaturanga.setup.facing-e': 'e 筋',
  'value.chaturanga.setup.facing-e.meaning': '王は e1 と e8 です。',
  'value.chaturanga.setup.corner': '象が隅',
  'value.chaturanga.setup.corner.meaning': '互い違いで、象と車を入れ替えます。',

  'option.chaturanga.repetition': '同一局面',
  'option.chaturanga.repetition.summary': '同じ局面が3回現れたときの引き分け。',
  'option.chaturanga.repetition.source': 'どの記録にもなく、現代のチェスからの借用です。',
  'value.chaturanga.repetition.on': 'あり',
  'value.chaturanga.repetition.on.meaning': '3回目で引き分けです。',
  'value.chaturanga.repetition.off': 'なし',
  'value.chaturanga.repetition.off.meaning': '同じ局面を繰り返せます。',

  'option.chaturanga.quiet-limit': '手数制限',
  'option.chaturanga.quiet-limit.summary': '駒を取らず兵も動かさないまま、双方がこの手数を指したときの引き分け。',
  'option.chaturanga.quiet-limit.source': 'Fairy-Stockfish のシャトランジからの借用です。',
  'value.chaturanga.quiet-limit.number': '{count}手',
  'value.chaturanga.quiet-limit.number.meaning': '駒を取らず兵も動かさずに、双方が{count}手ずつ指すと引き分けです。',
  'value.chaturanga.quiet-limit.off': 'なし',
  'value.chaturanga.quiet-limit.off.meaning': '手数の制限はありません。',
};
