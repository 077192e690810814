list_odds:
  open_straight:
    summary: A run of four, with two rerolls left
    body: {ruleset: yahtzee, dice: [2, 3, 4, 5, 5], rerolls_left: 2}
    reply:
      ruleset: yahtzee
      dice: [2, 3, 4, 5, 5]
      boxes:
      - {box: ones, probability: {value: 0.8384944171101543, exact: 50700551/60466176}, keep: [], reroll: [1, 2, 3, 4, 5]}
      - {box: twos, probability: {value: 1.0, exact: 1/1}, keep: [2, 3, 4, 5, 5], reroll: []}
      - {box: threes, probability: {value: 1.0, exact: 1/1}, keep: [2, 3, 4, 5, 5], reroll: []}
      - {box: fours, probability: {value: 1.0, exact: 1/1}, keep: [2, 3, 4, 5, 5], reroll: []}
      - {box: fives, probability: {value: 1.0, exact: 1/1}, keep: [2, 3, 4, 5, 5], reroll: []}
      - {box: sixes, probability: {value: 0.8384944171101543, exact: 50700551/60466176}, keep: [], reroll: [1, 2, 3, 4, 5]}
      - {box: three_of_a_kind, probability: {value: 0.691358024691358, exact: 56/81}, keep: [5, 5], reroll: [1, 2, 3]}
      - {box: four_of_a_kind, probability: {value: 0.22839506172839505, exact: 37/162}, keep: [5, 5], reroll: [1, 2, 3]}
      - {box: full_house, probability: {value: 0.2694187242798354, exact: 2095/7776}, keep: [5, 5], reroll: [1, 2, 3]}
      - {box: small_straight, probability: {value: 1.0, exact: 1/1}, keep: [2, 3, 4, 5, 5], reroll: []}
      - {box: large_straight, probability: {value: 0.5555555555555556, exact: 5/9}, keep: [2, 3, 4, 5], reroll: [5]}
      - {box: yahtzee, probability: {value: 0.029063786008230452, exact: 113/3888}, keep: [5, 5], reroll: [1, 2, 3]}
      - {box: chance, probability: {value: 1.0, exact: 1/1}, keep: [2, 3, 4, 5, 5], reroll: []}
  no_game:
    summary: Rules that make no game
    body: {ruleset: yahtzee, rules: {order: forced}}
    reply_422:
      type: /problems/invalid-rules
      title: Invalid rules
      status: 422
      detail: 'A forced joker cannot go with a forced order, since each would name the box. Set extra_yahtzee''s "joker" to "free", "wild" or "none".'
      errors:
      - pointer: '#/rules/order'
        detail: 'A forced joker cannot go with a forced order, since each would name the box. Set extra_yahtzee''s "joker" to "free", "wild" or "none".'
