review_game:
  one_turn:
    summary: A turn played well
    body:
      ruleset: yahtzee
      players:
      - {name: North, turns: [{throws: [{dice: [2, 3, 4, 5, 5], keep: [2, 3, 4, 5]}, {dice: [1, 2, 3, 4, 5]}], box: large_straight}]}
    reply:
      ruleset: yahtzee
      players:
      - name: North
        expected_start: 254.5877
        luck: 6.9437
        loss: 0.0
        expected_total: 261.5314
        decisions:
        - turn: 1
          throw: 1
          dice: [2, 3, 4, 5, 5]
          luck: 0.2877
          played: {action: reroll, keep: [2, 3, 4, 5], reroll: [5], expected_total: 254.8754, loss: 0.0}
          best: {action: reroll, keep: [2, 3, 4, 5], reroll: [5], expected_total: 254.8754, loss: 0.0}
        - turn: 1
          throw: 2
          dice: [1, 2, 3, 4, 5]
          luck: 6.656
          played: {action: score, box: large_straight, points: 40, expected_total: 261.5314, loss: 0.0}
          best: {action: score, box: large_straight, points: 40, expected_total: 261.5314, loss: 0.0}
  filled:
    summary: A box written twice
    body:
      ruleset: yacht
      players: [{name: North, turns: [{throws: [{dice: [1, 1, 2, 3, 4]}], box: ones}, {throws: [{dice: [1, 1, 1, 3, 4]}], box: ones}]}]
    reply_422:
      type: /problems/box-filled
      title: Box already filled
      status: 422
      detail: 'The box ones already holds 2. Write 1 1 1 3 4 in twos, threes, fours, fives, sixes, full_house, four_of_a_kind, little_straight, big_straight, choice or yacht.'
      errors:
      - pointer: '#/players/0/turns/1/box'
        detail: 'The box ones already holds 2. Write 1 1 1 3 4 in twos, threes, fours, fives, sixes, full_house, four_of_a_kind, little_straight, big_straight, choice or yacht.'
      legal_boxes: [twos, threes, fours, fives, sixes, full_house, four_of_a_kind, little_straight, big_straight, choice, yacht]
