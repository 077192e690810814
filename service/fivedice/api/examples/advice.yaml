advise_move:
  late:
    summary: Two boxes left, and the bonus in reach
    body:
      ruleset: yahtzee
      card:
        boxes:
          ones: 3
          twos: 6
          threes: 9
          fours: 12
          fives: 15
          three_of_a_kind: 22
          four_of_a_kind: 0
          full_house: 25
          small_straight: 30
          yahtzee: 0
          chance: 23
      dice: [6, 6, 6, 6, 2]
      rerolls_left: 1
    reply:
      ruleset: yahtzee
      dice: [2, 6, 6, 6, 6]
      expected_total: 215.6127
      choices:
      - {action: reroll, keep: [6, 6, 6, 6], reroll: [1], expected_total: 215.6127, loss: 0.0}
      - {action: score, box: sixes, points: 24, expected_total: 214.6127, loss: 1.0}
      - {action: reroll, keep: [6, 6, 6], reroll: [1, 5], expected_total: 210.6127, loss: 5.0}
      - {action: reroll, keep: [2, 6, 6, 6], reroll: [5], expected_total: 209.6127, loss: 6.0}
      - {action: reroll, keep: [6, 6], reroll: [1, 4, 5], expected_total: 186.7736, loss: 28.8391}
      - {action: reroll, keep: [2, 6, 6], reroll: [4, 5], expected_total: 182.0057, loss: 33.607}
      - {action: reroll, keep: [6], reroll: [1, 3, 4, 5], expected_total: 175.9882, loss: 39.6245}
      - {action: reroll, keep: [2, 6], reroll: [3, 4, 5], expected_total: 174.0534, loss: 41.5593}
      - {action: reroll, keep: [], reroll: [1, 2, 3, 4, 5], expected_total: 172.7082, loss: 42.9045}
      - {action: reroll, keep: [2], reroll: [2, 3, 4, 5], expected_total: 172.2003, loss: 43.4124}
      - {action: score, box: large_straight, points: 0, expected_total: 170.0586, loss: 45.5541}
  start:
    summary: Before the game's first throw
    body: {ruleset: yatzy, card: {}}
    reply: {ruleset: yatzy, dice: null, expected_total: 248.44, choices: []}
  target:
    summary: 'The last turn, with 252 to reach'
    body:
      ruleset: yahtzee
      card:
        boxes:
          ones: 1
          twos: 6
          threes: 9
          fours: 12
          fives: 15
          sixes: 18
          three_of_a_kind: 20
          four_of_a_kind: 0
          full_house: 25
          small_straight: 30
          large_straight: 40
          yahtzee: 50
      dice: [4, 4, 4, 5, 5]
      rerolls_left: 1
      target: 252
    reply:
      ruleset: yahtzee
      dice: [4, 4, 4, 5, 5]
      expected_total: 248.0
      choices:
      - {action: reroll, keep: [5, 5], reroll: [1, 2, 3], expected_total: 246.963, loss: 1.037, probability: 0.0509}
      - {action: reroll, keep: [4, 4, 4], reroll: [4, 5], expected_total: 247.7778, loss: 0.2222, probability: 0.0278}
      - {action: reroll, keep: [4, 5, 5], reroll: [2, 3], expected_total: 247.0, loss: 1.0, probability: 0.0278}
      - {action: reroll, keep: [5], reroll: [1, 2, 3, 5], expected_total: 245.0772, loss: 2.9228, probability: 0.0278}
      - {action: reroll, keep: [4, 5], reroll: [2, 3, 5], expected_total: 245.5, loss: 2.5, probability: 0.0185}
      - {action: reroll, keep: [], reroll: [1, 2, 3, 4, 5], expected_total: 243.5772, loss: 4.4228, probability: 0.0168}
      - {action: reroll, keep: [4], reroll: [2, 3, 4, 5], expected_total: 244.0772, loss: 3.9228, probability: 0.0123}
      - {action: reroll, keep: [4, 4], reroll: [3, 4, 5], expected_total: 244.963, loss: 3.037, probability: 0.0093}
      - {action: score, box: chance, points: 22, expected_total: 248.0, loss: 0.0, probability: 0.0}
      - {action: reroll, keep: [4, 4, 5, 5], reroll: [3], expected_total: 247.5, loss: 0.5, probability: 0.0}
      - {action: reroll, keep: [4, 4, 4, 5], reroll: [5], expected_total: 246.5, loss: 1.5, probability: 0.0}
      - {action: reroll, keep: [4, 4, 5], reroll: [3, 5], expected_total: 246.0, loss: 2.0, probability: 0.0}
      probability: 0.0509
      estimated: false
  opponent:
    summary: 'The last turn, against a finished card'
    body:
      ruleset: yahtzee
      card:
        boxes:
          ones: 1
          twos: 6
          threes: 9
          fours: 12
          fives: 15
          sixes: 18
          three_of_a_kind: 20
          four_of_a_kind: 0
          full_house: 25
          small_straight: 30
          large_straight: 40
          yahtzee: 50
      opponents:
      - boxes:
          ones: 1
          twos: 6
          threes: 9
          fours: 12
          fives: 15
          sixes: 18
          three_of_a_kind: 20
          four_of_a_kind: 0
          full_house: 25
          small_straight: 30
          large_straight: 40
          yahtzee: 50
          chance: 24
    reply: {ruleset: yahtzee, dice: null, expected_total: 251.6118, choices: [], probability: 0.4695, estimated: false}
  unsolved:
    summary: Rules that have no table, without `solve`
    body: {ruleset: yahtzee, card: {}, rules: {upper_bonus: {points: 37}}}
    reply_422:
      type: /problems/rules-not-solved
      title: Rules not solved
      status: 422
      detail: 'No ruleset of this service plays by these rules, so it has no table for them. Add "solve": true to have them solved. Or the operator can save the rules, with extends = "yahtzee", as a file DIR/NAME.toml, and start the service with --rulesets DIR.'
      errors:
      - pointer: '#/rules'
        detail: 'No ruleset of this service plays by these rules, so it has no table for them. Add "solve": true to have them solved. Or the operator can save the rules, with extends = "yahtzee", as a file DIR/NAME.toml, and start the service with --rulesets DIR.'
