/** Jetan: its name, seats, pieces, presets and options. Their English descriptions come from the core. */
export const jetan = {
  'family.jetan': 'Jetan',
  'side.jetan.south': 'Black',
  'side.jetan.north': 'Orange',
  'goal.jetan.decisive': 'Capture the enemy Princess or Chief, and keep your own safe.',
  'goal.jetan': 'Capture the enemy Princess, or take their Chief with your own.',
  'home.origin.jetan': 'Barsoom, 1922',
  'home.about.jetan': 'Burroughs’ game from The Chessmen of Mars.',

  'piece.panthan': 'Panthan',
  'piece.warrior': 'Warrior',
  'piece.padwar': 'Padwar',
  'piece.thoat': 'Thoat',
  'piece.dwar': 'Dwar',
  'piece.flier': 'Flier',
  'piece.chief': 'Chief',
  'piece.princess': 'Princess',
  'insignia.panthan': 'The mercenary: one feather',
  'insignia.warrior': 'On foot: two feathers',
  'insignia.padwar': 'The lieutenant: two feathers',
  'insignia.thoat': 'The rider: two feathers, or three in chapter II',
  'insignia.dwar': 'The captain: three feathers',
  'insignia.flier': 'Once the Odwar: a propeller of three blades',
  'insignia.chief': 'A diadem with ten jewels',
  'insignia.princess': 'A diadem with one jewel',
  'legend.attacked.jetan': 'A Princess or a Chief under attack.',
  'drawn.cure.jetan':
    'In our engine’s games, Jetan is seldom drawn under our Helium rules, where a Princess can be hunted down.',

  'guide.basics.jetan':
    'A move is a walk of single steps that never enters a square twice. It ends on an empty square, or on an enemy, which is captured. Nobody passes, and there is no check: you may leave your Princess under attack, at your peril.',
  'guide.points-note.jetan':
    'Burroughs states the rules twice, and the two statements differ and leave gaps. Each disputed point is an option. “Source” means that he speaks of the point; a house rule is added where he is silent.',
  'guide.worth.jetan': 'Value {count}',
  'source.jetan.burroughs':
    'The rules, in chapter II and the Appendix, and a game with living pieces at Manator in chapter XVII.',
  'source.jetan.museum':
    'The two texts compared; Chained, Free, Civil and Wild; the Zillions menu; and the cure for draws.',
  'source.jetan.smith': 'The names for each piece’s readings, as reported by others.',
  'source.jetan.handscomb':
    'The suggested standard, piece values, repetition and the 50-move draw, as reported by others.',

  'preset.jetan': 'Standard',
  'preset.jetan-modern': 'Modern',
  'preset.jetan-appendix': 'The Appendix',
  'preset.jetan-chapter2': 'Chapter II',
  'preset.jetan-chained': 'Chained',
  'preset.jetan-chained-civil': 'Chained Civil',
  'preset.jetan-chained-wild': 'Chained Wild',
  'preset.jetan-free': 'Free',
  'preset.jetan-free-civil': 'Free Civil',
  'preset.jetan-free-wild': 'Free Wild',
  'preset.jetan-decisive': 'Decisive',
  'preset.jetan-helium': 'Helium',

  'option.jetan.steps': 'Steps',
  'value.jetan.steps.chained': 'Chained',
  'value.jetan.steps.free': 'Free',

  'option.jetan.turning': 'Turning',
  'value.jetan.turning.on': 'On',
  'value.jetan.turning.off': 'Off',

  'option.jetan.chief': 'Chief and Princess',
  'value.jetan.chief.wild': 'Wild',
  'value.jetan.chief.civil': 'Civil',
  'value.jetan.chief.straight': 'Straight',

  'option.jetan.warrior': 'Warrior',
  'value.jetan.warrior.orthogonal': 'Orthogonal',
  'value.jetan.warrior.straight': 'Straight',
  'value.jetan.warrior.civil': 'Civil',
  'value.jetan.warrior.wild': 'Wild',

  'option.jetan.thoat': 'Thoat',
  'value.jetan.thoat.wild': 'Wild',
  'value.jetan.thoat.free': 'Free',
  'value.jetan.thoat.chained': 'Chained',
  'value.jetan.thoat.knight': 'Knight',

  'option.jetan.flier': 'Flier',
  'value.jetan.flier.flier': 'Flier',
  'value.jetan.flier.odwar': 'Odwar',

  'option.jetan.panthan': 'Panthan',
  'value.jetan.panthan.five': 'Five ways',
  'value.jetan.panthan.seven': 'Seven ways',

  'option.jetan.princess': 'Princess',
  'value.jetan.princess.guarded': 'Guarded',
  'value.jetan.princess.unwary': 'Unwary',
  'value.jetan.princess.fighting': 'Fighting',
  'value.jetan.princess.frightened': 'Frightened',

  'option.jetan.escape': 'The escape',
  'value.jetan.escape.anywhere': 'Anywhere',
  'value.jetan.escape.line': 'In a line',
  'value.jetan.escape.none': 'None',

  'option.jetan.chief-loss': 'Loss of the Chief',
  'value.jetan.chief-loss.draw': 'Draw',
  'value.jetan.chief-loss.retire': 'Play on',
  'value.jetan.chief-loss.lose': 'Loss',

  'option.jetan.setup': 'The array',
  'value.jetan.setup.crosswise': 'Crosswise',
  'value.jetan.setup.facing': 'Facing',

  'option.jetan.first': 'First move',
  'value.jetan.first.black': 'Black',
  'value.jetan.first.orange': 'Orange',

  'option.jetan.countdown': 'Countdown',
  'value.jetan.countdown.same-value': 'Same value',
  'value.jetan.countdown.same-pieces': 'Same pieces',
  'value.jetan.countdown.off': 'Off',

  'option.jetan.repetition': 'Repetition',
  'value.jetan.repetition.on': 'On',
  'value.jetan.repetition.off': 'Off',

  'option.jetan.quiet-limit': 'Quiet limit',
  'value.jetan.quiet-limit.number': '{count} move|{count} moves',
  'value.jetan.quiet-limit.number.meaning':
    'The game ends after {count} move by each side without a capture.|The game ends after {count} moves by each side without a capture.',
  'value.jetan.quiet-limit.off': 'Off',

  'option.jetan.warrior-steps': 'Warrior’s steps',
  'value.jetan.warrior-steps.same': 'Like the rest',
  'value.jetan.warrior-steps.chained': 'Chained',
  'value.jetan.warrior-steps.free': 'Free',

  'option.jetan.padwar-steps': 'Padwar’s steps',
  'value.jetan.padwar-steps.same': 'Like the rest',
  'value.jetan.padwar-steps.chained': 'Chained',
  'value.jetan.padwar-steps.free': 'Free',

  'option.jetan.dwar-steps': 'Dwar’s steps',
  'value.jetan.dwar-steps.same': 'Like the rest',
  'value.jetan.dwar-steps.chained': 'Chained',
  'value.jetan.dwar-steps.free': 'Free',

  'option.jetan.flier-steps': 'Flier’s steps',
  'value.jetan.flier-steps.same': 'Like the rest',
  'value.jetan.flier-steps.chained': 'Chained',
  'value.jetan.flier-steps.free': 'Free',

  'option.jetan.chief-steps': 'Chief’s steps',
  'value.jetan.chief-steps.same': 'Like the rest',
  'value.jetan.chief-steps.chained': 'Chained',
  'value.jetan.chief-steps.free': 'Free',

  'option.jetan.princess-steps': 'Princess’s steps',
  'value.jetan.princess-steps.same': 'Like the rest',
  'value.jetan.princess-steps.chained': 'Chained',
  'value.jetan.princess-steps.free': 'Free',

  'option.jetan.thoat-steps': 'Thoat’s steps',
  'value.jetan.thoat-steps.both': 'Both',
  'value.jetan.thoat-steps.free': 'Free',

  'option.jetan.princess-walk': 'Princess’s walk',
  'value.jetan.princess-walk.same': 'As the Chief',
  'value.jetan.princess-walk.wild': 'Wild',
  'value.jetan.princess-walk.civil': 'Civil',
  'value.jetan.princess-walk.straight': 'Straight',

  'option.jetan.panthan-promotion': 'Panthan’s promotion',
  'value.jetan.panthan-promotion.none': 'None',
  'value.jetan.panthan-promotion.warrior': 'Warrior',
  'value.jetan.panthan-promotion.padwar': 'Padwar',
  'value.jetan.panthan-promotion.thoat': 'Thoat',
  'value.jetan.panthan-promotion.dwar': 'Dwar',
  'value.jetan.panthan-promotion.flier': 'Flier',

  'option.jetan.baring': 'A bare side',
  'value.jetan.baring.off': 'Plays on',
  'value.jetan.baring.immediate': 'Loses at once',
  'value.jetan.baring.reply': 'May reply',

  'option.jetan.quiet-result': 'Result at the quiet limit',
  'value.jetan.quiet-result.draw': 'Draw',
  'value.jetan.quiet-result.value': 'By value',
  'museum.Chained': 'Pieces take exactly their number of steps.',
  'museum.Free': 'Pieces may stop short.',
  'museum.Civil': 'They may not turn.',
  'museum.Wild': 'They may turn at each step.',
};
