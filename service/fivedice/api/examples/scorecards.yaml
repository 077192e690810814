list_options:
  forced_joker:
    summary: An extra Yahtzee must take its own upper box
    body: {ruleset: yahtzee, card: {boxes: {yahtzee: 50}}, dice: [4, 4, 4, 4, 4]}
    reply: {ruleset: yahtzee, dice: [4, 4, 4, 4, 4], options: [{box: fours, points: 20, upper_bonus: 0, yahtzee_bonus: 100}]}
  late:
    summary: Two boxes left, one worth the bonus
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
      dice: [6, 6, 6, 1, 2]
    reply:
      ruleset: yahtzee
      dice: [1, 2, 6, 6, 6]
      options:
      - {box: sixes, points: 18, upper_bonus: 35, yahtzee_bonus: 0}
      - {box: large_straight, points: 0, upper_bonus: 0, yahtzee_bonus: 0}
  unknown:
    summary: A ruleset that has no such box
    body: {ruleset: yacht, card: {boxes: {chance: 20}}, dice: [6, 6, 6, 1, 2]}
    reply_422:
      type: /problems/unknown-box
      title: Unknown box
      status: 422
      detail: 'There is no box "chance" in yacht. Its boxes are ones, twos, threes, fours, fives, sixes, full_house, four_of_a_kind, little_straight, big_straight, choice and yacht.'
      errors:
      - pointer: '#/card/boxes/chance'
        detail: 'There is no box "chance" in yacht. Its boxes are ones, twos, threes, fours, fives, sixes, full_house, four_of_a_kind, little_straight, big_straight, choice and yacht.'

play_move:
  first:
    summary: The first move of a game
    body: {ruleset: yatzy, card: {}, dice: [5, 3, 5, 3, 3], box: two_pairs}
    reply:
      ruleset: yatzy
      card: {boxes: {two_pairs: 16}, yahtzee_bonus_count: 0}
      finished: false
      totals: {upper: 0, upper_bonus: 0, lower: 16, yahtzee_bonus: 0, total: 16}
      move: {box: two_pairs, points: 16, upper_bonus: 0, yahtzee_bonus: 0}
  extra_yahtzee:
    summary: An extra Yahtzee
    body: {ruleset: yahtzee, card: {boxes: {yahtzee: 50}}, dice: [4, 4, 4, 4, 4], box: fours}
    reply:
      ruleset: yahtzee
      card: {boxes: {fours: 20, yahtzee: 50}, yahtzee_bonus_count: 1}
      finished: false
      totals: {upper: 20, upper_bonus: 0, lower: 50, yahtzee_bonus: 100, total: 170}
      move: {box: fours, points: 20, upper_bonus: 0, yahtzee_bonus: 100}
  forbidden:
    summary: A move that the forced joker forbids
    body: {ruleset: yahtzee, card: {boxes: {yahtzee: 50}}, dice: [4, 4, 4, 4, 4], box: chance}
    reply_422:
      type: /problems/joker-rule
      title: Forbidden by the joker rule
      status: 422
      detail: An extra Yahtzee must go in the upper box of its face while that is open, not in chance. Write 4 4 4 4 4 in fours.
      errors:
      - pointer: '#/box'
        detail: An extra Yahtzee must go in the upper box of its face while that is open, not in chance. Write 4 4 4 4 4 in fours.
      legal_boxes: [fours]
  house_rules:
    summary: 'House rules: a wild joker'
    body: {ruleset: yahtzee, card: {boxes: {yahtzee: 50}}, dice: [3, 3, 3, 3, 3], box: large_straight, rules: {extra_yahtzee: {joker: wild}}}
    reply:
      ruleset: yahtzee
      card: {boxes: {large_straight: 40, yahtzee: 50}, yahtzee_bonus_count: 1}
      finished: false
      totals: {upper: 0, upper_bonus: 0, lower: 90, yahtzee_bonus: 100, total: 190}
      move: {box: large_straight, points: 40, upper_bonus: 0, yahtzee_bonus: 100}
  first_throw:
    summary: A full house on the first throw of Generala
    body: {ruleset: generala, card: {}, dice: [2, 2, 5, 5, 5], box: full_house, rerolls_left: 2}
    reply:
      ruleset: generala
      card: {boxes: {full_house: 35}, yahtzee_bonus_count: 0}
      finished: false
      totals: {upper: 0, upper_bonus: 0, lower: 35, yahtzee_bonus: 0, total: 35}
      move: {box: full_house, points: 35, upper_bonus: 0, yahtzee_bonus: 0}
  columns:
    summary: The last box of a difference, on a card with columns
    body: {ruleset: yamb, card: {boxes: {free.ones: 4, free.max: 28}}, dice: [1, 1, 1, 2, 2], box: free.min}
    reply:
      ruleset: yamb
      card: {boxes: {free.ones: 4, free.max: 28, free.min: 7}, yahtzee_bonus_count: 0, column_bonus_counts: {}}
      finished: false
      totals:
        upper: 4
        upper_bonus: 0
        lower: 0
        yahtzee_bonus: 0
        total: 88
        difference: 84
        columns:
          down: {upper: 0, upper_bonus: 0, lower: 0, yahtzee_bonus: 0, total: 0, difference: 0}
          up: {upper: 0, upper_bonus: 0, lower: 0, yahtzee_bonus: 0, total: 0, difference: 0}
          free: {upper: 4, upper_bonus: 0, lower: 0, yahtzee_bonus: 0, total: 88, difference: 84}
          announced: {upper: 0, upper_bonus: 0, lower: 0, yahtzee_bonus: 0, total: 0, difference: 0}
      move: {box: free.min, points: 7, upper_bonus: 0, yahtzee_bonus: 0, gain: 84}

total_card:
  bonus:
    summary: Exactly 63 in the upper section
    body: {ruleset: yahtzee, card: {boxes: {fours: 20, fives: 25, sixes: 18, chance: 22}}}
    reply:
      ruleset: yahtzee
      card: {boxes: {fours: 20, fives: 25, sixes: 18, chance: 22}, yahtzee_bonus_count: 0}
      finished: false
      totals: {upper: 63, upper_bonus: 35, lower: 22, yahtzee_bonus: 0, total: 120}
  impossible:
    summary: A score that no hand gives
    body: {ruleset: yahtzee, card: {boxes: {fours: 7}}}
    reply_422:
      type: /problems/impossible-card
      title: Impossible card
      status: 422
      detail: No hand scores 7 in fours. It can hold 0, 4, 8, 12, 16 or 20.
      errors:
      - pointer: '#/card/boxes/fours'
        detail: No hand scores 7 in fours. It can hold 0, 4, 8, 12, 16 or 20.

check_game:
  two_players:
    summary: One turn each, in the long form and the short
    body:
      ruleset: yahtzee
      players:
      - {name: North, turns: [{throws: [{dice: [2, 3, 4, 5, 5], keep: [2, 3, 4, 5]}, {dice: [1, 2, 3, 4, 5]}], box: large_straight}]}
      - {name: South, turns: [{dice: [6, 6, 6, 1, 2], box: sixes}]}
    reply:
      ruleset: yahtzee
      finished: false
      players:
      - name: North
        rank: 1
        card: {boxes: {large_straight: 40}, yahtzee_bonus_count: 0}
        totals: {upper: 0, upper_bonus: 0, lower: 40, yahtzee_bonus: 0, total: 40}
      - name: South
        rank: 2
        card: {boxes: {sixes: 18}, yahtzee_bonus_count: 0}
        totals: {upper: 18, upper_bonus: 0, lower: 0, yahtzee_bonus: 0, total: 18}
  by_points:
    summary: Turns given by their points, the last of them an extra Yahtzee
    body:
      ruleset: yahtzee
      players:
      - {name: North, turns: [{box: fives, points: 15}, {box: yahtzee, points: 50}, {box: full_house, points: 25, extra_yahtzee: true}]}
    reply:
      ruleset: yahtzee
      finished: false
      players:
      - name: North
        rank: 1
        card: {boxes: {fives: 15, full_house: 25, yahtzee: 50}, yahtzee_bonus_count: 1}
        totals: {upper: 15, upper_bonus: 0, lower: 75, yahtzee_bonus: 100, total: 190}
  lost_die:
    summary: A kept die that is gone from the next throw
    body:
      ruleset: yahtzee
      players:
      - {name: North, turns: [{throws: [{dice: [2, 3, 4, 6, 6], keep: [6, 6]}, {dice: [2, 3, 4, 5, 6]}], box: large_straight}]}
    reply_422:
      type: /problems/illegal-keep
      title: Illegal keep
      status: 422
      detail: Kept 6 6, but the next throw shows 2 3 4 5 6. A throw lists all five dice, the kept ones included.
      errors:
      - pointer: '#/players/0/turns/0/throws/0/keep'
        detail: Kept 6 6, but the next throw shows 2 3 4 5 6. A throw lists all five dice, the kept ones included.
