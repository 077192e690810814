forecast_cards:
  last_turn:
    summary: 'One box to go, against a finished card'
    body:
      ruleset: yacht
      cards:
      - boxes:
          twos: 0
          threes: 0
          fours: 0
          fives: 0
          sixes: 0
          full_house: 0
          four_of_a_kind: 0
          little_straight: 0
          big_straight: 0
          choice: 9
          yacht: 0
      - boxes:
          ones: 2
          twos: 0
          threes: 0
          fours: 0
          fives: 0
          sixes: 0
          full_house: 0
          four_of_a_kind: 0
          little_straight: 0
          big_straight: 0
          choice: 9
          yacht: 0
    reply:
      ruleset: yacht
      estimated: false
      cards:
      - expected_total: 11.1065
        win: 0.5268
        percentiles: {p1: 9, p5: 9, p25: 10, p50: 11, p75: 12, p95: 13, p99: 14}
        at_least: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.9351, 0.6988, 0.3548, 0.1044, 0.0133]
      - expected_total: 11.0
        win: 0.4732
        percentiles: {p1: 11, p5: 11, p25: 11, p50: 11, p75: 11, p95: 11, p99: 11}
        at_least: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]
  impossible:
    summary: A score that no hand gives
    body: {ruleset: yacht, cards: [{}, {boxes: {fours: 7}}]}
    reply_422:
      type: /problems/impossible-card
      title: Impossible card
      status: 422
      detail: 'No hand scores 7 in fours. It can hold 0, 4, 8, 12, 16 or 20.'
      errors: [{pointer: '#/cards/1/boxes/fours', detail: 'No hand scores 7 in fours. It can hold 0, 4, 8, 12, 16 or 20.'}]
