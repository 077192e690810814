play_game:
  seeded:
    summary: A seeded game against a bot, after one keep
    body:
      ruleset: yahtzee
      players: [{name: North}, {name: South, bot: perfect}]
      seed: lucky
      actions: [{keep: [6, 6]}]
      include: [advice, win]
    reply:
      ruleset: yahtzee
      finished: false
      actions: [{keep: [6, 6]}]
      turn:
        player: 0
        number: 1
        dice: [3, 5, 5, 6, 6]
        rerolls_left: 1
        options:
        - {box: ones, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: twos, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: threes, points: 3, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: fours, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: fives, points: 10, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: sixes, points: 12, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: three_of_a_kind, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: four_of_a_kind, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: full_house, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: small_straight, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: large_straight, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: yahtzee, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: chance, points: 25, upper_bonus: 0, yahtzee_bonus: 0}
        advice:
        - {action: reroll, keep: [6, 6], reroll: [1, 2, 3], expected_total: 247.7767, loss: 0.0}
        - {action: reroll, keep: [5, 5, 6, 6], reroll: [1], expected_total: 247.6165, loss: 0.1602}
        - {action: reroll, keep: [5, 5], reroll: [1, 4, 5], expected_total: 247.1571, loss: 0.6196}
      players:
      - name: North
        rank: 1
        card: {boxes: {}, yahtzee_bonus_count: 0}
        totals: {upper: 0, upper_bonus: 0, lower: 0, yahtzee_bonus: 0, total: 0}
        turns: []
        next_bonus: {threshold: 63, points: 35, missing: 63, reachable: true}
        win: 0.4624
      - name: South
        rank: 1
        card: {boxes: {}, yahtzee_bonus_count: 0}
        totals: {upper: 0, upper_bonus: 0, lower: 0, yahtzee_bonus: 0, total: 0}
        turns: []
        next_bonus: {threshold: 63, points: 35, missing: 63, reachable: true}
        win: 0.5376
      boxes:
      - {id: ones, name: Ones, section: upper, scores: [0, 1, 2, 3, 4, 5]}
      - {id: twos, name: Twos, section: upper, scores: [0, 2, 4, 6, 8, 10]}
      - {id: threes, name: Threes, section: upper, scores: [0, 3, 6, 9, 12, 15]}
      - {id: fours, name: Fours, section: upper, scores: [0, 4, 8, 12, 16, 20]}
      - {id: fives, name: Fives, section: upper, scores: [0, 5, 10, 15, 20, 25]}
      - {id: sixes, name: Sixes, section: upper, scores: [0, 6, 12, 18, 24, 30]}
      - {id: three_of_a_kind, name: Three of a kind, section: lower, scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30]}
      - {id: four_of_a_kind, name: Four of a kind, section: lower, scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30]}
      - {id: full_house, name: Full house, section: lower, scores: [0, 25]}
      - {id: small_straight, name: Small straight, section: lower, scores: [0, 30]}
      - {id: large_straight, name: Large straight, section: lower, scores: [0, 40]}
      - {id: yahtzee, name: Yahtzee, section: lower, scores: [0, 50]}
      - {id: chance, name: Chance, section: lower, scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30]}
      upper_bonus: {threshold: 63, points: 35}
      extra_yahtzee: {box: yahtzee, bonus: 100, joker: forced, after_zero: true, most_bonuses: 0, bonus_after_zero: false, bonus_needs_points: false}
      estimated: true
  bot_first:
    summary: A bot that moves first
    body: {ruleset: yacht, players: [{name: North, bot: medium}, {name: South}], seed: lucky}
    reply:
      ruleset: yacht
      finished: false
      actions: [{keep: [6, 6]}, {keep: [5, 5, 6, 6]}, {box: full_house}]
      turn:
        player: 1
        number: 1
        dice: [4, 5, 5, 5, 5]
        rerolls_left: 2
        options:
        - {box: ones, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: twos, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: threes, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: fours, points: 4, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: fives, points: 20, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: sixes, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: full_house, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: four_of_a_kind, points: 20, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: little_straight, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: big_straight, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: choice, points: 24, upper_bonus: 0, yahtzee_bonus: 0}
        - {box: yacht, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
      players:
      - name: North
        rank: 1
        card: {boxes: {full_house: 28}, yahtzee_bonus_count: 0}
        totals: {upper: 0, upper_bonus: 0, lower: 28, yahtzee_bonus: 0, total: 28}
        turns:
        - throws: [{dice: [3, 3, 4, 6, 6], keep: [6, 6]}, {dice: [3, 5, 5, 6, 6], keep: [5, 5, 6, 6]}, {dice: [5, 5, 6, 6, 6]}]
          box: full_house
        next_bonus: null
      - name: South
        rank: 2
        card: {boxes: {}, yahtzee_bonus_count: 0}
        totals: {upper: 0, upper_bonus: 0, lower: 0, yahtzee_bonus: 0, total: 0}
        turns: []
        next_bonus: null
      boxes:
      - {id: ones, name: Ones, section: upper, scores: [0, 1, 2, 3, 4, 5]}
      - {id: twos, name: Twos, section: upper, scores: [0, 2, 4, 6, 8, 10]}
      - {id: threes, name: Threes, section: upper, scores: [0, 3, 6, 9, 12, 15]}
      - {id: fours, name: Fours, section: upper, scores: [0, 4, 8, 12, 16, 20]}
      - {id: fives, name: Fives, section: upper, scores: [0, 5, 10, 15, 20, 25]}
      - {id: sixes, name: Sixes, section: upper, scores: [0, 6, 12, 18, 24, 30]}
      - {id: full_house, name: Full house, section: lower, scores: [0, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 27, 28]}
      - {id: four_of_a_kind, name: Four of a kind, section: lower, scores: [0, 4, 8, 12, 16, 20, 24]}
      - {id: little_straight, name: Little straight, section: lower, scores: [0, 30]}
      - {id: big_straight, name: Big straight, section: lower, scores: [0, 30]}
      - {id: choice, name: Choice, section: lower, scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30]}
      - {id: yacht, name: Yacht, section: lower, scores: [0, 50]}
      upper_bonus: null
      extra_yahtzee: {bonus: 0, joker: none, after_zero: true, most_bonuses: 0, bonus_after_zero: false, bonus_needs_points: false}
  own_dice:
    summary: The caller throws the dice
    body:
      ruleset: yacht
      players: [{name: North}, {name: South}]
      actions:
      - {dice: [2, 3, 4, 5, 5]}
      - {keep: [2, 3, 4, 5], dice: [2, 3, 4, 5, 6]}
      - {box: big_straight}
      - {dice: [1, 4, 4, 4, 6], box: fours}
    reply:
      ruleset: yacht
      finished: false
      actions:
      - {dice: [2, 3, 4, 5, 5]}
      - {keep: [2, 3, 4, 5], dice: [2, 3, 4, 5, 6]}
      - {box: big_straight}
      - {dice: [1, 4, 4, 4, 6], box: fours}
      turn: {player: 0, number: 2, dice: null, rerolls_left: 2, options: []}
      players:
      - name: North
        rank: 1
        card: {boxes: {big_straight: 30}, yahtzee_bonus_count: 0}
        totals: {upper: 0, upper_bonus: 0, lower: 30, yahtzee_bonus: 0, total: 30}
        turns: [{throws: [{dice: [2, 3, 4, 5, 5], keep: [2, 3, 4, 5]}, {dice: [2, 3, 4, 5, 6]}], box: big_straight}]
        next_bonus: null
      - name: South
        rank: 2
        card: {boxes: {fours: 12}, yahtzee_bonus_count: 0}
        totals: {upper: 12, upper_bonus: 0, lower: 0, yahtzee_bonus: 0, total: 12}
        turns: [{dice: [1, 4, 4, 4, 6], box: fours}]
        next_bonus: null
      boxes:
      - {id: ones, name: Ones, section: upper, scores: [0, 1, 2, 3, 4, 5]}
      - {id: twos, name: Twos, section: upper, scores: [0, 2, 4, 6, 8, 10]}
      - {id: threes, name: Threes, section: upper, scores: [0, 3, 6, 9, 12, 15]}
      - {id: fours, name: Fours, section: upper, scores: [0, 4, 8, 12, 16, 20]}
      - {id: fives, name: Fives, section: upper, scores: [0, 5, 10, 15, 20, 25]}
      - {id: sixes, name: Sixes, section: upper, scores: [0, 6, 12, 18, 24, 30]}
      - {id: full_house, name: Full house, section: lower, scores: [0, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 27, 28]}
      - {id: four_of_a_kind, name: Four of a kind, section: lower, scores: [0, 4, 8, 12, 16, 20, 24]}
      - {id: little_straight, name: Little straight, section: lower, scores: [0, 30]}
      - {id: big_straight, name: Big straight, section: lower, scores: [0, 30]}
      - {id: choice, name: Choice, section: lower, scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30]}
      - {id: yacht, name: Yacht, section: lower, scores: [0, 50]}
      upper_bonus: null
      extra_yahtzee: {bonus: 0, joker: none, after_zero: true, most_bonuses: 0, bonus_after_zero: false, bonus_needs_points: false}
  fourth_throw:
    summary: A keep with no reroll left
    body: {ruleset: yacht, players: [{name: North}], seed: lucky, actions: [&id001 {keep: [6, 6]}, *id001, *id001]}
    reply_422:
      type: /problems/illegal-action
      title: Illegal action
      status: 422
      detail: 'No reroll is left: a turn has 3 throws. The dice are 2 6 6 6 6, and next comes a "box": ones, twos, threes, fours, fives, sixes, full_house, four_of_a_kind, little_straight, big_straight, choice or yacht.'
      errors:
      - pointer: '#/actions/2/keep'
        detail: 'No reroll is left: a turn has 3 throws. The dice are 2 6 6 6 6, and next comes a "box": ones, twos, threes, fours, fives, sixes, full_house, four_of_a_kind, little_straight, big_straight, choice or yacht.'
