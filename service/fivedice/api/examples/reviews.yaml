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
        unknown: 0.0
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
  to_win:
    summary: Two turns, judged by the probability of winning
    body:
      ruleset: yahtzee
      players:
      - {name: North, turns: [{throws: [{dice: [1, 2, 3, 4, 5]}], box: large_straight}]}
      - {name: South, turns: [{dice: [2, 4, 4, 4, 6], box: chance}]}
      goal: win
    reply:
      ruleset: yahtzee
      players:
      - name: North
        expected_start: 254.5877
        luck: 6.9437
        unknown: 0.0
        loss: 0.0
        expected_total: 261.5314
        decisions:
        - turn: 1
          throw: 1
          dice: [1, 2, 3, 4, 5]
          luck: 6.9437
          played: {action: score, box: large_straight, points: 40, expected_total: 261.5314, loss: 0.0, probability: 0.546}
          best: {action: score, box: large_straight, points: 40, expected_total: 261.5314, loss: 0.0, probability: 0.546}
          win_loss: 0.0
        win_loss: 0.0
      - name: South
        expected_start: 254.5877
        luck: 0.0
        unknown: -5.1732
        loss: 9.4562
        expected_total: 239.9583
        decisions:
        - turn: 1
          throw: 3
          dice: [2, 4, 4, 4, 6]
          luck: 0.0
          unknown: -5.1732
          played: {action: score, box: chance, points: 20, expected_total: 239.9583, loss: 9.4562, probability: 0.3627}
          best: {action: score, box: fours, points: 12, expected_total: 249.4145, loss: 0.0, probability: 0.4271}
          win_loss: 0.0644
        win_loss: 0.0644
      wins: [[0.5, 0.5], [0.546, 0.454], [0.6373, 0.3627]]
