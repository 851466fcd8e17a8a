/** Chaturanga: its name, seats, pieces, presets and options. Their English descriptions come from the core. */
export const chaturanga = {
  'family.chaturanga': 'Chaturanga',
  'side.chaturanga.south': 'White',
  'side.chaturanga.north': 'Black',
  'goal.chaturanga': 'Checkmate the enemy {raja}, and keep your own out of check.',
  'home.origin.chaturanga': 'Gupta India',
  'home.about.chaturanga': 'The ancestor of chess: elephants, horse, chariots and foot against the Raja.',

  'piece.raja.as.shatranj': 'Shah',
  'piece.mantri.as.shatranj': 'Firzan',
  'piece.gaja.as.shatranj': 'Fil',
  'piece.ashva.as.shatranj': 'Faras',
  'piece.ratha.as.shatranj': 'Rukh',
  'piece.padati.as.shatranj': 'Baidaq',
  'piece.padati': 'Padati',
  'piece.mantri': 'Mantri',
  'piece.gaja': 'Gaja',
  'piece.ashva': 'Ashva',
  'piece.ratha': 'Ratha',
  'piece.raja': 'Raja',
  'insignia.padati.as.shatranj': 'The foot soldier',
  'insignia.mantri.as.shatranj': 'The minister',
  'insignia.gaja.as.shatranj': 'The elephant',
  'insignia.ashva.as.shatranj': 'The horse',
  'insignia.ratha.as.shatranj': 'The chariot',
  'insignia.raja.as.shatranj': 'The king',
  'insignia.padati': 'The foot soldier',
  'insignia.mantri': 'The minister',
  'insignia.gaja': 'The elephant',
  'insignia.ashva': 'The horse',
  'insignia.ratha': 'The chariot',
  'insignia.raja': 'The king',
  'power.promotes.chaturanga.by-square':
    'On the far rank it becomes the kind of piece that the enemy starts with on that square. On the {raja}’s square it stays a {padati} for good.',
  'power.promotes.chaturanga.if-lost':
    'On the far rank it becomes the kind of piece that the enemy starts with on that square, if its own side has lost one. Otherwise, and on the {raja}’s square, it stays a {padati} for good.',
  'drawn.cure.chaturanga':
    'In our engine’s games, standard chaturanga is drawn less often. Its {padati}s can become strong pieces, and a bare {raja} loses.',

  'guide.basics.chaturanga.as.shatranj':
    'The board is plain, with neither checkers nor crosses. Pieces capture as in chess, by moving onto an enemy. There is no castling, no double step and no en passant.',
  'guide.game.shatranj': 'Shatranj',
  'guide.basics.chaturanga':
    'The board is the ashtāpada: uncheckered, with crosses that play no part. Pieces capture as in chess, by moving onto an enemy. There is no castling, no double step and no en passant.',
  'guide.points-note.chaturanga':
    'The exact rules of chaturanga are lost. “Source” means that old accounts speak of the point. The endings, and what becomes of a {padati} that cannot promote, are reconstruction.',
  'source.chaturanga.wikipedia': 'The array, the three elephants, the rule of promotion, and the game’s history.',
  'source.chaturanga.murray':
    'Al-Adli on stalemate, the bare king and the elephants in the corners, and al-Biruni’s elephant, as reported by others.',

  'preset.chaturanga': 'Standard',
  'preset.chaturanga-adli': 'Al-Adli',
  'preset.chaturanga-biruni': 'Al-Biruni',
  'preset.chaturanga-fairy': 'Fairy-Stockfish',
  'preset.shatranj': 'Shatranj',

  'option.chaturanga.elephant': 'Elephant',
  'value.chaturanga.elephant.alfil': 'Alfil',
  'value.chaturanga.elephant.dabbaba': 'Dabbaba',
  'value.chaturanga.elephant.silver': 'Silver',

  'option.chaturanga.promotion': 'Promotion',
  'value.chaturanga.promotion.lost': 'A lost piece',
  'value.chaturanga.promotion.square': 'By square',
  'value.chaturanga.promotion.mantri': '{mantri}',

  'option.chaturanga.stalemate': 'Stalemate',
  'value.chaturanga.stalemate.loses': 'Loses',
  'value.chaturanga.stalemate.wins': 'Wins',
  'value.chaturanga.stalemate.draw': 'Draw',

  'option.chaturanga.bare-king': 'Bare {raja}',
  'value.chaturanga.bare-king.reply': 'May reply',
  'value.chaturanga.bare-king.immediate': 'Loses at once',
  'value.chaturanga.bare-king.off': 'Plays on',

  'option.chaturanga.setup': 'The array',
  'value.chaturanga.setup.crosswise': 'Crosswise',
  'value.chaturanga.setup.facing-d': 'd-file',
  'value.chaturanga.setup.facing-e': 'e-file',
  'value.chaturanga.setup.corner': 'Corner',

  'option.chaturanga.repetition': 'Repetition',
  'value.chaturanga.repetition.on': 'On',
  'value.chaturanga.repetition.off': 'Off',

  'option.chaturanga.quiet-limit': 'Quiet limit',
  'value.chaturanga.quiet-limit.number': '{count} move|{count} moves',
  'value.chaturanga.quiet-limit.number.meaning':
    '{count} move by each side without a capture or a {padati}’s move is a draw.|{count} moves by each side without a capture or a {padati}’s move are a draw.',
  'value.chaturanga.quiet-limit.off': 'Off',
};
