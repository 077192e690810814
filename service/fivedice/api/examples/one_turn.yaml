score_hand:
  full_house:
    summary: A full house
    body: {dice: [5, 3, 5, 3, 3]}
    reply: {dice: [3, 3, 3, 5, 5], hand: full_house, name: Full house, points: 25}

score_hands:
  two_hands:
    summary: Two hands
    body: {hands: [[5, 3, 5, 3, 3], [1, 2, 3, 4, 6]]}
    reply:
      results:
      - {dice: [3, 3, 3, 5, 5], hand: full_house, name: Full house, points: 25}
      - {dice: [1, 2, 3, 4, 6], hand: small_straight, name: Small straight, points: 30}

replay_turn:
  two_rerolls:
    summary: Three dice rerolled, then one
    body: {rolls: [4, 3, 2, 5, 5, 1, 1, 3, 2, 4, 5, 6, 1, 6, 3], rerolls: [[1, 2, 3], [3]]}
    reply: {history: [[2, 3, 4, 5, 5], [1, 1, 3, 5, 5], [1, 1, 2, 5, 5]], rolls_used: 9, dice: [1, 1, 2, 5, 5], hand: chance, name: Chance, points: 14}

replay_turns:
  two_turns:
    summary: The same rolls, played in two ways
    body:
      turns:
      - {rolls: [4, 3, 2, 5, 5, 1, 1, 3, 2, 4, 5, 6, 1, 6, 3], rerolls: [[5]]}
      - {rolls: [4, 3, 2, 5, 5, 1, 1, 3, 2, 4, 5, 6, 1, 6, 3]}
    reply:
      results:
      - {history: [[2, 3, 4, 5, 5], [1, 2, 3, 4, 5], [1, 2, 3, 4, 5]], rolls_used: 6, dice: [1, 2, 3, 4, 5], hand: large_straight, name: Large straight, points: 40}
      - {history: [[2, 3, 4, 5, 5], [2, 3, 4, 5, 5], [2, 3, 4, 5, 5]], rolls_used: 5, dice: [2, 3, 4, 5, 5], hand: small_straight, name: Small straight, points: 30}

advise_turn:
  four_alike:
    summary: Four sixes, with one reroll left
    body: {dice: [6, 6, 6, 6, 2], rerolls_left: 1}
    reply:
      dice: [2, 6, 6, 6, 6]
      expected_points: {value: 30.833333333333332, exact: 185/6}
      choices:
      - keep: [6, 6, 6, 6]
        reroll: [1]
        expected_points: {value: 30.833333333333332, exact: 185/6}
        odds:
          yahtzee: {value: 0.16666666666666666, exact: 1/6}
          large_straight: {value: 0.0, exact: 0/1}
          small_straight: {value: 0.0, exact: 0/1}
          four_of_a_kind: {value: 0.8333333333333334, exact: 5/6}
          full_house: {value: 0.0, exact: 0/1}
          three_of_a_kind: {value: 0.0, exact: 0/1}
          chance: {value: 0.0, exact: 0/1}
      - keep: [2, 6, 6, 6, 6]
        reroll: []
        expected_points: {value: 26.0, exact: 26/1}
        odds:
          yahtzee: {value: 0.0, exact: 0/1}
          large_straight: {value: 0.0, exact: 0/1}
          small_straight: {value: 0.0, exact: 0/1}
          four_of_a_kind: {value: 1.0, exact: 1/1}
          full_house: {value: 0.0, exact: 0/1}
          three_of_a_kind: {value: 0.0, exact: 0/1}
          chance: {value: 0.0, exact: 0/1}
      - keep: [6, 6, 6]
        reroll: [1, 5]
        expected_points: {value: 25.694444444444443, exact: 925/36}
        odds:
          yahtzee: {value: 0.027777777777777776, exact: 1/36}
          large_straight: {value: 0.0, exact: 0/1}
          small_straight: {value: 0.0, exact: 0/1}
          four_of_a_kind: {value: 0.2777777777777778, exact: 5/18}
          full_house: {value: 0.1388888888888889, exact: 5/36}
          three_of_a_kind: {value: 0.5555555555555556, exact: 5/9}
          chance: {value: 0.0, exact: 0/1}
      - keep: [2, 6, 6, 6]
        reroll: [5]
        expected_points: {value: 24.0, exact: 24/1}
        odds:
          yahtzee: {value: 0.0, exact: 0/1}
          large_straight: {value: 0.0, exact: 0/1}
          small_straight: {value: 0.0, exact: 0/1}
          four_of_a_kind: {value: 0.16666666666666666, exact: 1/6}
          full_house: {value: 0.16666666666666666, exact: 1/6}
          three_of_a_kind: {value: 0.6666666666666666, exact: 2/3}
          chance: {value: 0.0, exact: 0/1}
      - keep: [6, 6]
        reroll: [1, 4, 5]
        expected_points: {value: 22.921296296296298, exact: 4951/216}
        odds:
          yahtzee: {value: 0.004629629629629629, exact: 1/216}
          large_straight: {value: 0.0, exact: 0/1}
          small_straight: {value: 0.027777777777777776, exact: 1/36}
          four_of_a_kind: {value: 0.06944444444444445, exact: 5/72}
          full_house: {value: 0.09259259259259259, exact: 5/54}
          three_of_a_kind: {value: 0.2777777777777778, exact: 5/18}
          chance: {value: 0.5277777777777778, exact: 19/36}
      - keep: [2, 6, 6]
        reroll: [4, 5]
        expected_points: {value: 21.36111111111111, exact: 769/36}
        odds:
          yahtzee: {value: 0.0, exact: 0/1}
          large_straight: {value: 0.0, exact: 0/1}
          small_straight: {value: 0.0, exact: 0/1}
          four_of_a_kind: {value: 0.027777777777777776, exact: 1/36}
          full_house: {value: 0.08333333333333333, exact: 1/12}
          three_of_a_kind: {value: 0.2222222222222222, exact: 2/9}
          chance: {value: 0.6666666666666666, exact: 2/3}
      - keep: [6]
        reroll: [1, 3, 4, 5]
        expected_points: {value: 21.266975308641975, exact: 13781/648}
        odds:
          yahtzee: {value: 0.0007716049382716049, exact: 1/1296}
          large_straight: {value: 0.018518518518518517, exact: 1/54}
          small_straight: {value: 0.08333333333333333, exact: 1/12}
          four_of_a_kind: {value: 0.019290123456790122, exact: 25/1296}
          full_house: {value: 0.038580246913580245, exact: 25/648}
          three_of_a_kind: {value: 0.15432098765432098, exact: 25/162}
          chance: {value: 0.6851851851851852, exact: 37/54}
      - keep: []
        reroll: [1, 2, 3, 4, 5]
        expected_points: {value: 20.052083333333332, exact: 1925/96}
        odds:
          yahtzee: {value: 0.0007716049382716049, exact: 1/1296}
          large_straight: {value: 0.030864197530864196, exact: 5/162}
          small_straight: {value: 0.12345679012345678, exact: 10/81}
          four_of_a_kind: {value: 0.019290123456790122, exact: 25/1296}
          full_house: {value: 0.038580246913580245, exact: 25/648}
          three_of_a_kind: {value: 0.15432098765432098, exact: 25/162}
          chance: {value: 0.6327160493827161, exact: 205/324}
      - keep: [2, 6]
        reroll: [3, 4, 5]
        expected_points: {value: 19.583333333333332, exact: 235/12}
        odds:
          yahtzee: {value: 0.0, exact: 0/1}
          large_straight: {value: 0.027777777777777776, exact: 1/36}
          small_straight: {value: 0.027777777777777776, exact: 1/36}
          four_of_a_kind: {value: 0.009259259259259259, exact: 1/108}
          full_house: {value: 0.027777777777777776, exact: 1/36}
          three_of_a_kind: {value: 0.12962962962962962, exact: 7/54}
          chance: {value: 0.7777777777777778, exact: 7/9}
      - keep: [2]
        reroll: [2, 3, 4, 5]
        expected_points: {value: 18.942901234567902, exact: 12275/648}
        odds:
          yahtzee: {value: 0.0007716049382716049, exact: 1/1296}
          large_straight: {value: 0.037037037037037035, exact: 1/27}
          small_straight: {value: 0.1111111111111111, exact: 1/9}
          four_of_a_kind: {value: 0.019290123456790122, exact: 25/1296}
          full_house: {value: 0.038580246913580245, exact: 25/648}
          three_of_a_kind: {value: 0.15432098765432098, exact: 25/162}
          chance: {value: 0.6388888888888888, exact: 23/36}
