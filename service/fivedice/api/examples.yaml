# The contract's examples, by operation id. The contract tests replay every one.
# Each has a `body`, parameters by name, and a `reply` (200) or `reply_<status>`.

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

read_verdicts:
  table:
    summary: A turn and a hand, under a header
    body: |
      id,rolls,reroll1
      1,4 3 2 5 5 1 1 3 2 4 5 6 1 6 3,5
      2,3 3 3 5 5,
    reply: |
      line,dice,hand,name,points,error
      2,1 2 3 4 5,large_straight,Large straight,40,
      3,3 3 3 5 5,full_house,Full house,25,

read_verdict:
  turn:
    summary: A whole turn
    reroll1: 1,2,3
    reroll2: '3'
    body: 4 3 2 5 5 1 1 3 2 4 5 6 1 6 3
    reply: |
      Here is your first roll: 2 3 4 5 5
      Here is your second roll: 1 1 3 5 5
      Here is your final roll: 1 1 2 5 5
      Chance. 14 points
  hand:
    summary: Five values
    reroll1: ''
    reroll2: ''
    body: 3 3 3 5 5
    reply: |
      Full house. 25 points
  typo:
    summary: A mistyped die
    body: 3 3 3 5 S
    reply_422:
      type: /problems/unreadable-rolls
      title: Unreadable rolls
      status: 422
      detail: Cannot read "S" on line 1 as dice. A die shows 1 to 6. Separate values with spaces or commas, or join them in fives.
      errors:
      - pointer: '#'
        detail: Cannot read "S" on line 1 as dice. A die shows 1 to 6. Separate values with spaces or commas, or join them in fives.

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

list_rulesets:
  all:
    summary: The built-in rulesets
    reply:
      rulesets:
      - id: yahtzee
        name: Yahtzee (forced joker)
        joker: forced
        upper_bonus: {threshold: 63, points: 35}
        boxes:
        - {id: ones, name: Ones, section: upper}
        - {id: twos, name: Twos, section: upper}
        - {id: threes, name: Threes, section: upper}
        - {id: fours, name: Fours, section: upper}
        - {id: fives, name: Fives, section: upper}
        - {id: sixes, name: Sixes, section: upper}
        - {id: three_of_a_kind, name: Three of a kind, section: lower}
        - {id: four_of_a_kind, name: Four of a kind, section: lower}
        - {id: full_house, name: Full house, section: lower}
        - {id: small_straight, name: Small straight, section: lower}
        - {id: large_straight, name: Large straight, section: lower}
        - {id: yahtzee, name: Yahtzee, section: lower}
        - {id: chance, name: Chance, section: lower}
        rules:
          name: Yahtzee (forced joker)
          boxes:
          - {id: ones, name: Ones, face: 1}
          - {id: twos, name: Twos, face: 2}
          - {id: threes, name: Threes, face: 3}
          - {id: fours, name: Fours, face: 4}
          - {id: fives, name: Fives, face: 5}
          - {id: sixes, name: Sixes, face: 6}
          - {id: three_of_a_kind, name: Three of a kind, fits: ['aaa??'], points: 0, adds: all}
          - {id: four_of_a_kind, name: Four of a kind, fits: ['aaaa?'], points: 0, adds: all}
          - {id: full_house, name: Full house, fits: [aaabb], points: 25, adds: nothing}
          - {id: small_straight, name: Small straight, fits: ['1234?', '2345?', '3456?'], points: 30, adds: nothing}
          - {id: large_straight, name: Large straight, fits: ['12345', '23456'], points: 40, adds: nothing}
          - {id: yahtzee, name: Yahtzee, fits: [aaaaa], points: 50, adds: nothing}
          - {id: chance, name: Chance, fits: ['?????'], points: 0, adds: all}
          order: free
          upper_bonus: {threshold: 63, points: 35}
          extra_yahtzee: {box: yahtzee, bonus: 100, joker: forced, after_zero: true}
      - id: yahtzee_free_joker
        name: Yahtzee (free joker)
        joker: free
        upper_bonus: {threshold: 63, points: 35}
        boxes:
        - {id: ones, name: Ones, section: upper}
        - {id: twos, name: Twos, section: upper}
        - {id: threes, name: Threes, section: upper}
        - {id: fours, name: Fours, section: upper}
        - {id: fives, name: Fives, section: upper}
        - {id: sixes, name: Sixes, section: upper}
        - {id: three_of_a_kind, name: Three of a kind, section: lower}
        - {id: four_of_a_kind, name: Four of a kind, section: lower}
        - {id: full_house, name: Full house, section: lower}
        - {id: small_straight, name: Small straight, section: lower}
        - {id: large_straight, name: Large straight, section: lower}
        - {id: yahtzee, name: Yahtzee, section: lower}
        - {id: chance, name: Chance, section: lower}
        rules:
          name: Yahtzee (free joker)
          boxes:
          - {id: ones, name: Ones, face: 1}
          - {id: twos, name: Twos, face: 2}
          - {id: threes, name: Threes, face: 3}
          - {id: fours, name: Fours, face: 4}
          - {id: fives, name: Fives, face: 5}
          - {id: sixes, name: Sixes, face: 6}
          - {id: three_of_a_kind, name: Three of a kind, fits: ['aaa??'], points: 0, adds: all}
          - {id: four_of_a_kind, name: Four of a kind, fits: ['aaaa?'], points: 0, adds: all}
          - {id: full_house, name: Full house, fits: [aaabb], points: 25, adds: nothing}
          - {id: small_straight, name: Small straight, fits: ['1234?', '2345?', '3456?'], points: 30, adds: nothing}
          - {id: large_straight, name: Large straight, fits: ['12345', '23456'], points: 40, adds: nothing}
          - {id: yahtzee, name: Yahtzee, fits: [aaaaa], points: 50, adds: nothing}
          - {id: chance, name: Chance, fits: ['?????'], points: 0, adds: all}
          order: free
          upper_bonus: {threshold: 63, points: 35}
          extra_yahtzee: {box: yahtzee, bonus: 100, joker: free, after_zero: true}
      - id: yatzy
        name: Yatzy (Scandinavian)
        joker: null
        upper_bonus: {threshold: 63, points: 50}
        boxes:
        - {id: ones, name: Ones, section: upper}
        - {id: twos, name: Twos, section: upper}
        - {id: threes, name: Threes, section: upper}
        - {id: fours, name: Fours, section: upper}
        - {id: fives, name: Fives, section: upper}
        - {id: sixes, name: Sixes, section: upper}
        - {id: one_pair, name: One pair, section: lower}
        - {id: two_pairs, name: Two pairs, section: lower}
        - {id: three_of_a_kind, name: Three of a kind, section: lower}
        - {id: four_of_a_kind, name: Four of a kind, section: lower}
        - {id: small_straight, name: Small straight, section: lower}
        - {id: large_straight, name: Large straight, section: lower}
        - {id: full_house, name: Full house, section: lower}
        - {id: chance, name: Chance, section: lower}
        - {id: yatzy, name: Yatzy, section: lower}
        rules:
          name: Yatzy (Scandinavian)
          boxes:
          - {id: ones, name: Ones, face: 1}
          - {id: twos, name: Twos, face: 2}
          - {id: threes, name: Threes, face: 3}
          - {id: fours, name: Fours, face: 4}
          - {id: fives, name: Fives, face: 5}
          - {id: sixes, name: Sixes, face: 6}
          - {id: one_pair, name: One pair, fits: ['aa???'], points: 0, adds: matched}
          - {id: two_pairs, name: Two pairs, fits: ['aabb?'], points: 0, adds: matched}
          - {id: three_of_a_kind, name: Three of a kind, fits: ['aaa??'], points: 0, adds: matched}
          - {id: four_of_a_kind, name: Four of a kind, fits: ['aaaa?'], points: 0, adds: matched}
          - {id: small_straight, name: Small straight, fits: ['12345'], points: 15, adds: nothing}
          - {id: large_straight, name: Large straight, fits: ['23456'], points: 20, adds: nothing}
          - {id: full_house, name: Full house, fits: [aaabb], points: 0, adds: all}
          - {id: chance, name: Chance, fits: ['?????'], points: 0, adds: all}
          - {id: yatzy, name: Yatzy, fits: [aaaaa], points: 50, adds: nothing}
          order: free
          upper_bonus: {threshold: 63, points: 50}
          extra_yahtzee: {bonus: 0, joker: none, after_zero: true}
      - id: yacht
        name: Yacht (classic)
        joker: null
        upper_bonus: null
        boxes:
        - {id: ones, name: Ones, section: upper}
        - {id: twos, name: Twos, section: upper}
        - {id: threes, name: Threes, section: upper}
        - {id: fours, name: Fours, section: upper}
        - {id: fives, name: Fives, section: upper}
        - {id: sixes, name: Sixes, section: upper}
        - {id: full_house, name: Full house, section: lower}
        - {id: four_of_a_kind, name: Four of a kind, section: lower}
        - {id: little_straight, name: Little straight, section: lower}
        - {id: big_straight, name: Big straight, section: lower}
        - {id: choice, name: Choice, section: lower}
        - {id: yacht, name: Yacht, section: lower}
        rules:
          name: Yacht (classic)
          boxes:
          - {id: ones, name: Ones, face: 1}
          - {id: twos, name: Twos, face: 2}
          - {id: threes, name: Threes, face: 3}
          - {id: fours, name: Fours, face: 4}
          - {id: fives, name: Fives, face: 5}
          - {id: sixes, name: Sixes, face: 6}
          - {id: full_house, name: Full house, fits: [aaabb], points: 0, adds: all}
          - {id: four_of_a_kind, name: Four of a kind, fits: ['aaaa?'], points: 0, adds: matched}
          - {id: little_straight, name: Little straight, fits: ['12345'], points: 30, adds: nothing}
          - {id: big_straight, name: Big straight, fits: ['23456'], points: 30, adds: nothing}
          - {id: choice, name: Choice, fits: ['?????'], points: 0, adds: all}
          - {id: yacht, name: Yacht, fits: [aaaaa], points: 50, adds: nothing}
          order: free
          upper_bonus: {threshold: 63, points: 0}
          extra_yahtzee: {bonus: 0, joker: none, after_zero: true}
      - id: yahtzee_no_extras
        name: Yahtzee (nothing for an extra Yahtzee)
        joker: null
        upper_bonus: {threshold: 63, points: 35}
        boxes:
        - {id: ones, name: Ones, section: upper}
        - {id: twos, name: Twos, section: upper}
        - {id: threes, name: Threes, section: upper}
        - {id: fours, name: Fours, section: upper}
        - {id: fives, name: Fives, section: upper}
        - {id: sixes, name: Sixes, section: upper}
        - {id: three_of_a_kind, name: Three of a kind, section: lower}
        - {id: four_of_a_kind, name: Four of a kind, section: lower}
        - {id: full_house, name: Full house, section: lower}
        - {id: small_straight, name: Small straight, section: lower}
        - {id: large_straight, name: Large straight, section: lower}
        - {id: yahtzee, name: Yahtzee, section: lower}
        - {id: chance, name: Chance, section: lower}
        rules:
          name: Yahtzee (nothing for an extra Yahtzee)
          boxes:
          - {id: ones, name: Ones, face: 1}
          - {id: twos, name: Twos, face: 2}
          - {id: threes, name: Threes, face: 3}
          - {id: fours, name: Fours, face: 4}
          - {id: fives, name: Fives, face: 5}
          - {id: sixes, name: Sixes, face: 6}
          - {id: three_of_a_kind, name: Three of a kind, fits: ['aaa??'], points: 0, adds: all}
          - {id: four_of_a_kind, name: Four of a kind, fits: ['aaaa?'], points: 0, adds: all}
          - {id: full_house, name: Full house, fits: [aaabb], points: 25, adds: nothing}
          - {id: small_straight, name: Small straight, fits: ['1234?', '2345?', '3456?'], points: 30, adds: nothing}
          - {id: large_straight, name: Large straight, fits: ['12345', '23456'], points: 40, adds: nothing}
          - {id: yahtzee, name: Yahtzee, fits: [aaaaa], points: 50, adds: nothing}
          - {id: chance, name: Chance, fits: ['?????'], points: 0, adds: all}
          order: free
          upper_bonus: {threshold: 63, points: 35}
          extra_yahtzee: {box: yahtzee, bonus: 0, joker: none, after_zero: true}
      - id: yacht_clubhouse
        name: Yacht (Clubhouse Games)
        joker: null
        upper_bonus: {threshold: 63, points: 35}
        boxes:
        - {id: ones, name: Ones, section: upper}
        - {id: twos, name: Twos, section: upper}
        - {id: threes, name: Threes, section: upper}
        - {id: fours, name: Fours, section: upper}
        - {id: fives, name: Fives, section: upper}
        - {id: sixes, name: Sixes, section: upper}
        - {id: choice, name: Choice, section: lower}
        - {id: four_of_a_kind, name: Four of a kind, section: lower}
        - {id: full_house, name: Full house, section: lower}
        - {id: small_straight, name: Small straight, section: lower}
        - {id: large_straight, name: Large straight, section: lower}
        - {id: yacht, name: Yacht, section: lower}
        rules:
          name: Yacht (Clubhouse Games)
          boxes:
          - {id: ones, name: Ones, face: 1}
          - {id: twos, name: Twos, face: 2}
          - {id: threes, name: Threes, face: 3}
          - {id: fours, name: Fours, face: 4}
          - {id: fives, name: Fives, face: 5}
          - {id: sixes, name: Sixes, face: 6}
          - {id: choice, name: Choice, fits: ['?????'], points: 0, adds: all}
          - {id: four_of_a_kind, name: Four of a kind, fits: ['aaaa?'], points: 0, adds: all}
          - {id: full_house, name: Full house, fits: [aaabb, aaaaa], points: 0, adds: all}
          - {id: small_straight, name: Small straight, fits: ['1234?', '2345?', '3456?'], points: 15, adds: nothing}
          - {id: large_straight, name: Large straight, fits: ['12345', '23456'], points: 30, adds: nothing}
          - {id: yacht, name: Yacht, fits: [aaaaa], points: 50, adds: nothing}
          order: free
          upper_bonus: {threshold: 63, points: 35}
          extra_yahtzee: {bonus: 0, joker: none, after_zero: true}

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
    summary: Rules that have no table
    body: {ruleset: yahtzee, card: {}, rules: {upper_bonus: {points: 37}}}
    reply_422:
      type: /problems/rules-not-solved
      title: Rules not solved
      status: 422
      detail: 'No ruleset of this service plays by these rules, so it has no table for them. The operator can save them, with extends = "yahtzee", as a file DIR/NAME.toml, and start the service with --rulesets DIR.'
      errors:
      - pointer: '#/rules'
        detail: 'No ruleset of this service plays by these rules, so it has no table for them. The operator can save them, with extends = "yahtzee", as a file DIR/NAME.toml, and start the service with --rulesets DIR.'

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

check_health:
  up:
    summary: The service is up
    reply: {status: ok, version: 1.1.0}

explain_problem:
  joker_rule:
    summary: The joker rule
    name: joker-rule
    reply: |
      Forbidden by the joker rule (422)
      Cause: The forced joker sends this extra Yahtzee to another box.
      Cure: Choose one of `legal_boxes`, or play `yahtzee_free_joker`.

get_metrics:
  excerpt:
    summary: An excerpt
    reply: |
      # HELP fivedice_requests_total Requests answered.
      # TYPE fivedice_requests_total counter

get_contract_json:
  excerpt:
    summary: An excerpt
    reply: {openapi: 3.1.0}

get_contract_yaml:
  excerpt:
    summary: An excerpt
    reply: {openapi: 3.1.0}
