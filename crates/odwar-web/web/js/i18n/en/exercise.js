/** The board on which a reader looks for the right moves. */
export const exercise = {
  'exercise.right': 'That’s the move',
  'exercise.go-on': 'Keep going.',
  'exercise.wrong': '{move} is not the move',
  'exercise.also-good': '{move} is good too',
  'exercise.slower-win': 'That wins too, but more slowly.',
  'exercise.smaller-gain': 'That keeps you ahead too, but another move gains more.',
  'exercise.weaker-defence': 'That holds too, but another move is stronger.',
  'exercise.equal': 'That is as good as the move in the solution.',
  'exercise.try-again': 'Try something else.',
  'exercise.loses': 'It loses at once.',
  'exercise.draws': 'It only draws.',
  'exercise.solved': 'Solved',
  'exercise.show': 'Show the solution',
  'exercise.showing': 'The solution',
  'exercise.shown': 'That was the solution',
  'exercise.hint-piece': 'Move the {piece} on {square}. Ask again to see where.',
};
