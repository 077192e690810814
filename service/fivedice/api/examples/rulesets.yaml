list_rulesets:
  all:
    summary: The built-in rulesets, as far as Generala
    reply:
      rulesets:
      - id: yahtzee
        name: Yahtzee (forced joker)
        joker: forced
        upper_bonus: {threshold: 63, points: 35}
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
          extra_yahtzee: {box: yahtzee, bonus: 100, joker: forced, after_zero: true, most_bonuses: 0, bonus_after_zero: false, bonus_needs_points: false}
      - id: yahtzee_free_joker
        name: Yahtzee (free joker)
        joker: free
        upper_bonus: {threshold: 63, points: 35}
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
          extra_yahtzee: {box: yahtzee, bonus: 100, joker: free, after_zero: true, most_bonuses: 0, bonus_after_zero: false, bonus_needs_points: false}
      - id: yatzy
        name: Yatzy (Scandinavian)
        joker: null
        upper_bonus: {threshold: 63, points: 50}
        boxes:
        - {id: ones, name: Ones, section: upper, scores: [0, 1, 2, 3, 4, 5]}
        - {id: twos, name: Twos, section: upper, scores: [0, 2, 4, 6, 8, 10]}
        - {id: threes, name: Threes, section: upper, scores: [0, 3, 6, 9, 12, 15]}
        - {id: fours, name: Fours, section: upper, scores: [0, 4, 8, 12, 16, 20]}
        - {id: fives, name: Fives, section: upper, scores: [0, 5, 10, 15, 20, 25]}
        - {id: sixes, name: Sixes, section: upper, scores: [0, 6, 12, 18, 24, 30]}
        - {id: one_pair, name: One pair, section: lower, scores: [0, 2, 4, 6, 8, 10, 12]}
        - {id: two_pairs, name: Two pairs, section: lower, scores: [0, 6, 8, 10, 12, 14, 16, 18, 20, 22]}
        - {id: three_of_a_kind, name: Three of a kind, section: lower, scores: [0, 3, 6, 9, 12, 15, 18]}
        - {id: four_of_a_kind, name: Four of a kind, section: lower, scores: [0, 4, 8, 12, 16, 20, 24]}
        - {id: small_straight, name: Small straight, section: lower, scores: [0, 15]}
        - {id: large_straight, name: Large straight, section: lower, scores: [0, 20]}
        - {id: full_house, name: Full house, section: lower, scores: [0, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 27, 28]}
        - {id: chance, name: Chance, section: lower, scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30]}
        - {id: yatzy, name: Yatzy, section: lower, scores: [0, 50]}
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
          extra_yahtzee: {bonus: 0, joker: none, after_zero: true, most_bonuses: 0, bonus_after_zero: false, bonus_needs_points: false}
      - id: yacht
        name: Yacht (classic)
        joker: null
        upper_bonus: null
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
          extra_yahtzee: {bonus: 0, joker: none, after_zero: true, most_bonuses: 0, bonus_after_zero: false, bonus_needs_points: false}
      - id: yahtzee_no_extras
        name: Yahtzee (nothing for an extra Yahtzee)
        joker: null
        upper_bonus: {threshold: 63, points: 35}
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
          extra_yahtzee: {box: yahtzee, bonus: 0, joker: none, after_zero: true, most_bonuses: 0, bonus_after_zero: false, bonus_needs_points: false}
      - id: yacht_clubhouse
        name: Yacht (Clubhouse Games)
        joker: null
        upper_bonus: {threshold: 63, points: 35}
        boxes:
        - {id: ones, name: Ones, section: upper, scores: [0, 1, 2, 3, 4, 5]}
        - {id: twos, name: Twos, section: upper, scores: [0, 2, 4, 6, 8, 10]}
        - {id: threes, name: Threes, section: upper, scores: [0, 3, 6, 9, 12, 15]}
        - {id: fours, name: Fours, section: upper, scores: [0, 4, 8, 12, 16, 20]}
        - {id: fives, name: Fives, section: upper, scores: [0, 5, 10, 15, 20, 25]}
        - {id: sixes, name: Sixes, section: upper, scores: [0, 6, 12, 18, 24, 30]}
        - {id: choice, name: Choice, section: lower, scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30]}
        - {id: four_of_a_kind, name: Four of a kind, section: lower, scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30]}
        - {id: full_house, name: Full house, section: lower, scores: [0, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 30]}
        - {id: small_straight, name: Small straight, section: lower, scores: [0, 15]}
        - {id: large_straight, name: Large straight, section: lower, scores: [0, 30]}
        - {id: yacht, name: Yacht, section: lower, scores: [0, 50]}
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
          extra_yahtzee: {bonus: 0, joker: none, after_zero: true, most_bonuses: 0, bonus_after_zero: false, bonus_needs_points: false}
      - id: generala
        name: Generala (five alike on the first throw score 60)
        joker: null
        upper_bonus: null
        boxes:
        - {id: ones, name: Ones, section: upper, scores: [0, 1, 2, 3, 4, 5]}
        - {id: twos, name: Twos, section: upper, scores: [0, 2, 4, 6, 8, 10]}
        - {id: threes, name: Threes, section: upper, scores: [0, 3, 6, 9, 12, 15]}
        - {id: fours, name: Fours, section: upper, scores: [0, 4, 8, 12, 16, 20]}
        - {id: fives, name: Fives, section: upper, scores: [0, 5, 10, 15, 20, 25]}
        - {id: sixes, name: Sixes, section: upper, scores: [0, 6, 12, 18, 24, 30]}
        - {id: straight, name: Straight, section: lower, scores: [0, 20, 25]}
        - {id: full_house, name: Full house, section: lower, scores: [0, 30, 35]}
        - {id: four_of_a_kind, name: Four of a kind, section: lower, scores: [0, 40, 45]}
        - {id: generala, name: Generala, section: lower, scores: [0, 50, 60]}
        - {id: double_generala, name: Double Generala, section: lower, scores: [0, 100]}
        rules:
          name: Generala (five alike on the first throw score 60)
          boxes:
          - {id: ones, name: Ones, face: 1}
          - {id: twos, name: Twos, face: 2}
          - {id: threes, name: Threes, face: 3}
          - {id: fours, name: Fours, face: 4}
          - {id: fives, name: Fives, face: 5}
          - {id: sixes, name: Sixes, face: 6}
          - {id: straight, name: Straight, fits: ['12345', '23456', '13456'], points: 20, adds: nothing, also: [{throw: 1, points: 25}]}
          - {id: full_house, name: Full house, fits: [aaabb], points: 30, adds: nothing, also: [{throw: 1, points: 35}]}
          - {id: four_of_a_kind, name: Four of a kind, fits: [aaaa-], points: 40, adds: nothing, also: [{throw: 1, points: 45}]}
          - {id: generala, name: Generala, fits: [aaaaa], points: 50, adds: nothing, also: [{throw: 1, points: 60}]}
          - {id: double_generala, name: Double Generala, fits: [aaaaa], points: 100, adds: nothing, needs: generala}
          order: free
          upper_bonus: {threshold: 63, points: 0}
          extra_yahtzee: {bonus: 0, joker: none, after_zero: true, most_bonuses: 0, bonus_after_zero: false, bonus_needs_points: false}

get_ruleset:
  yacht:
    summary: Classic Yacht
    id: yacht
    reply:
      id: yacht
      name: Yacht (classic)
      joker: null
      upper_bonus: null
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
        extra_yahtzee: {bonus: 0, joker: none, after_zero: true, most_bonuses: 0, bonus_after_zero: false, bonus_needs_points: false}
