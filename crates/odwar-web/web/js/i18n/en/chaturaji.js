/** Chaturaji: its name, seats, pieces, presets and options. Their English descriptions come from the core. */
export const chaturaji = {
  'family.chaturaji': 'Chaturaji',
  'side.chaturaji.south': 'South',
  'side.chaturaji.west': 'West',
  'side.chaturaji.north': 'North',
  'side.chaturaji.east': 'East',
  'goal.chaturaji': 'Capture pieces for points. The highest of the four scores wins.',
  'home.origin.chaturaji': 'India, about 1030',
  'home.about.chaturaji': 'Chaturanga for four. The dice say which pieces move, and every capture scores.',
  'home.tour': 'Try the tour',

  'piece.king': 'King',
  'piece.elephant': 'Elephant',
  'piece.horse': 'Horse',
  'piece.boat': 'Boat',
  'piece.pawn': 'Pawn',
  'way.pawn.chaturaji': 'One step the way that its tile points. It captures one step diagonally forward.',
  'way.king.chaturaji': 'One step any way. There is no check.',
  'power.promotes.chaturaji.by-square':
    'At the far edge it becomes the piece of that file: counted from either corner, a boat, a horse or an elephant. On the two middle files it stays a pawn for good.',
  'power.promotes.chaturaji.if-lost':
    'At the far edge it becomes the piece of that file, if its army has none: counted from either corner, a boat, a horse or an elephant. Otherwise it stays a pawn for good.',

  'guide.basics.chaturaji':
    'Four armies start in the corners of the ashtāpada, each for itself, and play goes clockwise. Each piece stands on a tile that points the way its pawns march. There is no check: a king is captured like any other piece.',
  'guide.points-note.chaturaji':
    'The old accounts differ, and leave gaps. “Source” means that they speak of the point. These decisions are also ours: South moves first, a player uses the dice in either order, 54 takes the place of the points already scored and ends the game, and equal scores share a place.',
  'guide.worth.chaturaji': 'Its capture scores {count} point|Its capture scores {count} points',
  'source.chaturaji.murray':
    'Chapter III translates Raghunandana’s account, sets it beside al-Biruni’s, and weighs how two dice were used.',
  'source.chaturaji.forbes': 'The long die, and the rule that the piece thrown must move.',
  'source.chaturaji.ludii': 'Al-Biruni’s dice, moves and scores, after Murray.',
  'source.chaturaji.winther': 'Modern rules in which an army without a king stops moving.',

  'preset.chaturaji': 'Al-Biruni',
  'preset.chaturaji-bengal': 'Bengal',
  'preset.chaturaji-diceless': 'No dice',

  'option.chaturaji.dice': 'Dice',
  'value.chaturaji.dice.two': 'Two',
  'value.chaturaji.dice.long': 'Two long',
  'value.chaturaji.dice.one': 'One long',
  'value.chaturaji.dice.none': 'None',

  'option.chaturaji.pass': 'Passing',
  'value.chaturaji.pass.off': 'Must move',
  'value.chaturaji.pass.on': 'May pass',

  'option.chaturaji.triumph': 'The boat’s triumph',
  'value.chaturaji.triumph.off': 'Off',
  'value.chaturaji.triumph.on': 'On',

  'option.chaturaji.promotion': 'Promotion',
  'value.chaturaji.promotion.lost': 'If lost',
  'value.chaturaji.promotion.file': 'Always',
  'value.chaturaji.promotion.none': 'Never',

  'option.chaturaji.kingless': 'An army without a king',
  'value.chaturaji.kingless.plays': 'Plays on',
  'value.chaturaji.kingless.frozen': 'Frozen',
  'value.chaturaji.kingless.removed': 'Removed',

  'option.chaturaji.end': 'The end',
  'value.chaturaji.end.last-king': 'Last king',
  'value.chaturaji.end.last-army': 'Last army',

  'option.chaturaji.quiet-limit': 'Quiet limit',
  'value.chaturaji.quiet-limit.number': '{count} round|{count} rounds',
  'value.chaturaji.quiet-limit.number.meaning':
    'After {count} round without a capture or a pawn’s move.|After {count} rounds without a capture or a pawn’s move.',

  'mark.ready': 'the dice let it move',
  'chaturaji.worth': 'Its capture scores {count} point.|Its capture scores {count} points.',
  'chaturaji.seed': 'Seed of the dice',
  'chaturaji.seed-note':
    'Games with the same seed get the same throws, except when played by link. The computer is never told it.',
  'chaturaji.bad-seed': 'The seed must be a whole number, from 0 to 18446744073709551615.',
  'chaturaji.first-tip': 'The dice are thrown for you. The pieces that they let you move are framed in blue.',
  'chaturaji.turn-board': 'Turn the board to the next army',
  'chaturaji.to-throw': '{side} to throw',
  'chaturaji.throws': '{army} throws {faces}.',
  'chaturaji.die': '{face} ({pieces})',
  'chaturaji.dice-of': '{army}’s dice',
  'chaturaji.spent': 'spent',
  'chaturaji.no-move': 'No move.',
  'chaturaji.points': '{count} point|{count} points',
  'chaturaji.kingless': 'no king',
  'chaturaji.out': 'out',
  'chaturaji.retired.resignation': 'resigned',
  'chaturaji.retired.time': 'out of time',
  'chaturaji.resign-note': 'If other people play on, the computer takes over that army.',
  'chaturaji.choose-throw': 'Choose what the dice show.',
  'chaturaji.chance': '{army}’s estimated chance of first place',
  'chaturaji.countdown':
    'Without a capture or a pawn’s move, the game ends within a round.|Without a capture or a pawn’s move, the game ends within {count} rounds.',
  'chaturaji.shared': '{armies} share first place',
  'chaturaji.ending.three-kings': 'One army has taken all three kings and kept its own, and so scores 54.',
  'chaturaji.ending.last-king': 'Only one king is left.',
  'chaturaji.ending.last-army': 'Only one army is left.',
  'chaturaji.ending.quiet-limit': 'Too many rounds have passed without a capture or a pawn’s move.',
  'chaturaji.ending.no-moves': 'No army can move.',
  'chaturaji.ending.resignation': 'The game has ended by resignation. Whoever leaves is placed last.',
  'chaturaji.ending.time': 'A player has run out of time, and is placed below those who stayed.',
};
