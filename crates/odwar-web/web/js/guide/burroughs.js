/**
 * Verbatim passages from chapter II and the Appendix of Edgar Rice Burroughs, The Chessmen of Mars (1922, public
 * domain), by subject. `piece` and `options` name the rules that a passage leaves ambiguous.
 * @type {{ subject: string, chapter: string | null, appendix: string, piece?: import('../core/messages.js').PieceKind, options?: string[] }[]}
 */
export const PASSAGES = [
  {
    subject: 'guide.subject.board',
    chapter:
      'The men are placed upon the board as in chess upon the first two rows next the players. In order from left to right on the line of squares nearest the players, the jetan pieces are Warrior, Padwar, Dwar, Flier, Chief, Princess, Flier, Dwar, Padwar, Warrior. In the next line all are Panthans except the end pieces, which are called Thoats, and represent mounted warriors.',
    appendix:
      'The game is played with twenty black pieces by one player and twenty orange by his opponent, and is presumed to have originally represented a battle between the Black race of the south and the Yellow race of the north. On Mars the board is usually arranged so that the Black pieces are played from the south and the Orange from the north.',
    options: ['setup'],
  },
  {
    subject: 'piece.panthan',
    chapter:
      'The Panthans, which are represented as warriors with one feather, may move one space in any direction except backward;',
    appendix: 'Panthans: (8 of them): 1 feather; 1 space, forward, side, or diagonal, but not backward.',
    piece: 'panthan',
  },
  {
    subject: 'piece.thoat',
    chapter:
      'the Thoats, mounted warriors with three feathers, may move one straight and one diagonal, and may jump intervening pieces;',
    appendix: 'Thoat: Mounted warrior 2 feathers; 2 spaces, one straight and one diagonal in any direction.',
    piece: 'thoat',
  },
  {
    subject: 'piece.warrior',
    chapter: 'Warriors, foot soldiers with two feathers, straight in any direction, or diagonally, two spaces;',
    appendix: 'Warrior: 2 feathers; 2 spaces straight in any direction or combination.',
    piece: 'warrior',
  },
  {
    subject: 'piece.padwar',
    chapter: 'Padwars, lieutenants wearing two feathers, two diagonal in any direction, or combination;',
    appendix: 'Padwar: 2 feathers; 2 spaces diagonal in any direction or combination.',
    piece: 'padwar',
  },
  {
    subject: 'piece.dwar',
    chapter: 'Dwars, captains wearing three feathers, three spaces straight in any direction, or combination;',
    appendix: 'Dwar: 3 feathers; 3 spaces straight in any direction or combination.',
    piece: 'dwar',
  },
  {
    subject: 'piece.flier',
    chapter:
      'Fliers, represented by a propellor with three blades, three spaces in any direction, or combination, diagonally, and may jump intervening pieces;',
    appendix:
      'Flier: 3 bladed propellor; 3 spaces diagonal in any direction or combination; and may jump intervening pieces.',
    piece: 'flier',
  },
  {
    subject: 'piece.chief',
    chapter: 'the Chief, indicated by a diadem with ten jewels, three spaces in any direction, straight, or diagonal;',
    appendix: 'Chief: Diadem with ten jewels; 3 spaces in any direction; straight or diagonal or combination.',
    piece: 'chief',
  },
  {
    subject: 'piece.princess',
    chapter: 'Princess, diadem with a single jewel, same as Chief, and can jump intervening pieces.',
    appendix: 'Princess: Diadem with one jewel; same as Chief, except may jump intervening pieces.',
    piece: 'princess',
  },
  {
    subject: 'guide.subject.escape',
    chapter: null,
    appendix:
      'The Princess may not move onto a threatened square, nor may she take an opposing piece. She is entitled to one ten-space move at any time during the game. This move is called the escape.',
    piece: 'princess',
  },
  {
    subject: 'guide.subject.combination',
    chapter: null,
    appendix:
      'Straight moves mean due north, south, east, or west; diagonal moves mean northeast, southeast, southwest, or northwest. A Dwar might move straight north three spaces, or north one space and east two spaces, or any similar combination of straight moves, so long as he did not cross the same square twice in a single move. This example explains combination moves.',
    options: ['steps', 'turning'],
  },
  {
    subject: 'guide.subject.win',
    chapter:
      "The game is won when a player places any of his pieces on the same square with his opponent's Princess, or when a Chief takes a Chief.",
    appendix:
      "The game is won when any piece is placed on same square with opponent's Princess, or a Chief takes a Chief.",
  },
  {
    subject: 'guide.subject.draw',
    chapter:
      'It is drawn when a Chief is taken by any opposing piece other than the opposing Chief; or when both sides have been reduced to three pieces, or less, of equal value, and the game is not terminated in the following ten moves, five apiece.',
    appendix:
      'The game is drawn when either Chief is taken by a piece other than the opposing Chief, or when both sides are reduced to three pieces, or less, of equal value and the game is not won in the ensuing ten moves, five apiece.',
    options: ['chief-loss', 'countdown'],
  },
  {
    subject: 'guide.subject.first',
    chapter: null,
    appendix:
      'The first move may be decided in any way that is agreeable to both players; after the first game the winner of the preceding game moves first if he chooses, or may instruct his opponent to make the first move.',
    options: ['first'],
  },
];
