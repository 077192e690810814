score_bunko_hand:
  full_house:
    summary: A full house, throwing for fours
    body: {dice: [4, 4, 1, 1, 1], target: 4, scoring: sum}
    reply: {scoring: sum, dice: [1, 1, 1, 4, 4], target: 4, hand: full_house, name: Full House, matches: 2, match_points: 8, bonus: 50, points: 58}

play_bunko_game:
  seed:
    summary: The game of a seed
    body: {seed: lucky}
    reply:
      seed: lucky
      scoring: sum
      total: 109
      finished: true
      next_target: null
      throws:
      - {dice: [1, 4, 4, 4, 6], target: 1, hand: three_of_a_kind, name: Three of a Kind, matches: 1, match_points: 1, bonus: 30, points: 31, total: 31}
      - {dice: [1, 1, 2, 4, 6], target: 1, hand: pair, name: Pair, matches: 2, match_points: 2, bonus: 10, points: 12, total: 43}
      - {dice: [1, 2, 4, 5, 6], target: 1, hand: nothing, name: Nothing, matches: 1, match_points: 1, bonus: 6, points: 7, total: 50}
      - {dice: [1, 2, 5, 5, 6], target: 1, hand: pair, name: Pair, matches: 1, match_points: 1, bonus: 10, points: 11, total: 61}
      - {dice: [1, 1, 2, 2, 3], target: 1, hand: two_pair, name: Two Pair, matches: 2, match_points: 2, bonus: 20, points: 22, total: 83}
      - {dice: [2, 2, 2, 4, 5], target: 1, hand: three_of_a_kind, name: Three of a Kind, matches: 0, match_points: 0, bonus: 0, points: 0, total: 83}
      - {dice: [2, 3, 5, 6, 6], target: 2, hand: pair, name: Pair, matches: 1, match_points: 2, bonus: 10, points: 12, total: 95}
      - {dice: [2, 2, 3, 5, 6], target: 2, hand: pair, name: Pair, matches: 2, match_points: 4, bonus: 10, points: 14, total: 109}
      - {dice: [1, 1, 4, 5, 6], target: 2, hand: pair, name: Pair, matches: 0, match_points: 0, bonus: 0, points: 0, total: 109}
      - {dice: [1, 1, 1, 2, 2], target: 3, hand: full_house, name: Full House, matches: 0, match_points: 0, bonus: 0, points: 0, total: 109}
      - {dice: [1, 1, 2, 3, 6], target: 4, hand: pair, name: Pair, matches: 0, match_points: 0, bonus: 0, points: 0, total: 109}
      - {dice: [1, 1, 1, 2, 4], target: 5, hand: three_of_a_kind, name: Three of a Kind, matches: 0, match_points: 0, bonus: 0, points: 0, total: 109}
      - {dice: [2, 2, 4, 4, 5], target: 6, hand: two_pair, name: Two Pair, matches: 0, match_points: 0, bonus: 0, points: 0, total: 109}
  unfinished:
    summary: Your own throws, so far
    body: {throws: [[1, 4, 4, 6, 4], [2, 3, 4, 5, 6]], scoring: count}
    reply:
      seed: null
      scoring: count
      total: 31
      finished: false
      next_target: 2
      throws:
      - {dice: [1, 4, 4, 4, 6], target: 1, hand: three_of_a_kind, name: Three of a Kind, matches: 1, match_points: 1, bonus: 30, points: 31, total: 31}
      - {dice: [2, 3, 4, 5, 6], target: 1, hand: straight, name: Straight, matches: 0, match_points: 0, bonus: 0, points: 0, total: 31}
  after_the_end:
    summary: Six misses end the game
    body: {throws: [[2, 2, 2, 2, 2], [1, 1, 1, 1, 1], [1, 1, 1, 1, 1], [1, 1, 1, 1, 1], [1, 1, 1, 1, 1], [1, 1, 1, 1, 1], [1, 1, 1, 1, 1]]}
    reply_422:
      type: /problems/game-over
      title: Game over
      status: 422
      detail: The game ended with throw 6, the first for sixes that showed no six. Leave out the throws after it.
      errors:
      - pointer: '#/throws/6'
        detail: The game ended with throw 6, the first for sixes that showed no six. Leave out the throws after it.
