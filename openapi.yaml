openapi: 3.1.0
info:
  title: fivedice
  version: 3.0.0
  description: |-
    fivedice referees games that are played with five dice. It names and scores a hand, keeps a scorecard or runs a whole game under your house rules, and gives exact odds and the best move. It stores nothing, so each request carries all that it needs.

    **Where to begin.** Open `POST /v1/hands` below, choose "Try it out", and send five dice. To build a game, go on to `POST /v1/scorecards/play`, which handles turns, dice and bots for you.

    **There are two routes for advice.** `/v1/turns/advice` is for one-turn Yahtzee, a game of a single turn with no card. `/v1/scorecards/advice` is for a game with a scorecard, such as the usual Yahtzee.

    **Requests.** A die is an integer from 1 to 6. Dice may be sent in any order, and are returned in ascending order. A position is a die's place in that order, 1 to 5. Under `/v1`, an unknown or repeated field or query parameter is refused. An optional field may be left out, but may not be null. Replies may gain fields in later releases. There is no authentication.

    Send JSON with `Content-Type: application/json`, and text or files with any `text/*` type. Both are also read with no Content-Type, or with curl's default, `application/x-www-form-urlencoded`.

    **Errors** are problem details, as RFC 9457 defines them. A 400 means that the request breaks this schema, and a 422 that it fits the schema but breaks a rule of the game. A method that is not listed here gets a 405 with an `Allow` header. A 429, 502 or 504 comes from the proxy, if there is one.
servers:
- url: .
  description: Wherever this contract is served from.
security: []
tags:
- name: One-turn Yahtzee
  description: Name a hand, replay a turn, or find its best reroll.
- name: Bunko-Poker
  description: Score a throw, referee a game, or play one from a seed.
- name: Scorecards
  description: Referee Yahtzee, Yatzy, Yacht, Yamb or house rules. The caller keeps the card.
- name: Coach
  description: Exact odds, optimal advice, forecasts and reviews for scorecard games.
- name: Operations
  description: Health, metrics, the contract and what each problem means.
paths:
  /v1/hands:
    post:
      tags: [One-turn Yahtzee]
      operationId: score_hand
      summary: Name and score a hand
      description: Five dice make exactly one of seven hands, from Yahtzee down to Chance.
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HandRequest'
            examples:
              full_house:
                summary: A full house
                value:
                  dice: [5, 3, 5, 3, 3]
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Verdict'
              examples:
                full_house:
                  summary: A full house
                  value:
                    dice: [3, 3, 3, 5, 5]
                    hand: full_house
                    name: Full house
                    points: 25
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only dice.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only dice.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/hands/batch:
    post:
      tags: [One-turn Yahtzee]
      operationId: score_hands
      summary: Name and score many hands
      description: Each result is what `/v1/hands` would answer. Bad hands refuse the whole batch, and
        `errors` lists the first of them.
      requestBody:
        description: At most 1,024 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
            examples:
              two_hands:
                summary: Two hands
                value:
                  hands: [[5, 3, 5, 3, 3], [1, 2, 3, 4, 6]]
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Batch'
              examples:
                two_hands:
                  summary: Two hands
                  value:
                    results:
                    - dice: [3, 3, 3, 5, 5]
                      hand: full_house
                      name: Full house
                      points: 25
                    - dice: [1, 2, 3, 4, 6]
                      hand: small_straight
                      name: Small straight
                      points: 30
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only hands.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only hands.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/turns:
    post:
      tags: [One-turn Yahtzee]
      operationId: replay_turn
      summary: Replay a turn
      description: The first five values, sorted, are the first roll. Each reroll replaces the dice at
        its positions with the next unused values, and the hand is sorted again.
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TurnRequest'
            examples:
              two_rerolls:
                summary: Three dice rerolled, then one
                value:
                  rolls: [4, 3, 2, 5, 5, 1, 1, 3, 2, 4, 5, 6, 1, 6, 3]
                  rerolls: [[1, 2, 3], [3]]
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TurnVerdict'
              examples:
                two_rerolls:
                  summary: Three dice rerolled, then one
                  value:
                    history: [[2, 3, 4, 5, 5], [1, 1, 3, 5, 5], [1, 1, 2, 5, 5]]
                    rolls_used: 9
                    dice: [1, 1, 2, 5, 5]
                    hand: chance
                    name: Chance
                    points: 14
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only rolls and rerolls.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only rolls and rerolls.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/turns/batch:
    post:
      tags: [One-turn Yahtzee]
      operationId: replay_turns
      summary: Replay many turns
      description: Each result is what `/v1/turns` would answer. Bad turns refuse the whole batch, and
        `errors` lists the first of them.
      requestBody:
        description: At most 1,024 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TurnBatchRequest'
            examples:
              two_turns:
                summary: The same rolls, played in two ways
                value:
                  turns:
                  - rolls: [4, 3, 2, 5, 5, 1, 1, 3, 2, 4, 5, 6, 1, 6, 3]
                    rerolls: [[5]]
                  - rolls: [4, 3, 2, 5, 5, 1, 1, 3, 2, 4, 5, 6, 1, 6, 3]
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TurnBatch'
              examples:
                two_turns:
                  summary: The same rolls, played in two ways
                  value:
                    results:
                    - history: [[2, 3, 4, 5, 5], [1, 2, 3, 4, 5], [1, 2, 3, 4, 5]]
                      rolls_used: 6
                      dice: [1, 2, 3, 4, 5]
                      hand: large_straight
                      name: Large straight
                      points: 40
                    - history: [[2, 3, 4, 5, 5], [2, 3, 4, 5, 5], [2, 3, 4, 5, 5]]
                      rolls_used: 5
                      dice: [2, 3, 4, 5, 5]
                      hand: small_straight
                      name: Small straight
                      points: 30
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only turns.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only turns.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/turns/advice:
    post:
      tags: [One-turn Yahtzee]
      operationId: advise_turn
      summary: Rank every reroll of a single turn
      description: |-
        This is advice for one-turn Yahtzee. For a game with a card, use `/v1/scorecards/advice`.

        Points and odds are exact, and assume best play afterwards. In a tie, more dice kept come first, then the higher keep. A choice's `reroll` can be passed straight to `/v1/turns`.
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TurnAdviceRequest'
            examples:
              four_alike:
                summary: Four sixes, with one reroll left
                value:
                  dice: [6, 6, 6, 6, 2]
                  rerolls_left: 1
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TurnAdvice'
              examples:
                four_alike:
                  summary: Four sixes, with one reroll left
                  value:
                    dice: [2, 6, 6, 6, 6]
                    expected_points:
                      value: 30.833333333333332
                      exact: 185/6
                    choices:
                    - keep: [6, 6, 6, 6]
                      reroll: [1]
                      expected_points:
                        value: 30.833333333333332
                        exact: 185/6
                      odds:
                        yahtzee:
                          value: 0.16666666666666666
                          exact: 1/6
                        large_straight:
                          value: 0.0
                          exact: 0/1
                        small_straight:
                          value: 0.0
                          exact: 0/1
                        four_of_a_kind:
                          value: 0.8333333333333334
                          exact: 5/6
                        full_house:
                          value: 0.0
                          exact: 0/1
                        three_of_a_kind:
                          value: 0.0
                          exact: 0/1
                        chance:
                          value: 0.0
                          exact: 0/1
                    - keep: [2, 6, 6, 6, 6]
                      reroll: []
                      expected_points:
                        value: 26.0
                        exact: 26/1
                      odds:
                        yahtzee:
                          value: 0.0
                          exact: 0/1
                        large_straight:
                          value: 0.0
                          exact: 0/1
                        small_straight:
                          value: 0.0
                          exact: 0/1
                        four_of_a_kind:
                          value: 1.0
                          exact: 1/1
                        full_house:
                          value: 0.0
                          exact: 0/1
                        three_of_a_kind:
                          value: 0.0
                          exact: 0/1
                        chance:
                          value: 0.0
                          exact: 0/1
                    - keep: [6, 6, 6]
                      reroll: [1, 5]
                      expected_points:
                        value: 25.694444444444443
                        exact: 925/36
                      odds:
                        yahtzee:
                          value: 0.027777777777777776
                          exact: 1/36
                        large_straight:
                          value: 0.0
                          exact: 0/1
                        small_straight:
                          value: 0.0
                          exact: 0/1
                        four_of_a_kind:
                          value: 0.2777777777777778
                          exact: 5/18
                        full_house:
                          value: 0.1388888888888889
                          exact: 5/36
                        three_of_a_kind:
                          value: 0.5555555555555556
                          exact: 5/9
                        chance:
                          value: 0.0
                          exact: 0/1
                    - keep: [2, 6, 6, 6]
                      reroll: [5]
                      expected_points:
                        value: 24.0
                        exact: 24/1
                      odds:
                        yahtzee:
                          value: 0.0
                          exact: 0/1
                        large_straight:
                          value: 0.0
                          exact: 0/1
                        small_straight:
                          value: 0.0
                          exact: 0/1
                        four_of_a_kind:
                          value: 0.16666666666666666
                          exact: 1/6
                        full_house:
                          value: 0.16666666666666666
                          exact: 1/6
                        three_of_a_kind:
                          value: 0.6666666666666666
                          exact: 2/3
                        chance:
                          value: 0.0
                          exact: 0/1
                    - keep: [6, 6]
                      reroll: [1, 4, 5]
                      expected_points:
                        value: 22.921296296296298
                        exact: 4951/216
                      odds:
                        yahtzee:
                          value: 0.004629629629629629
                          exact: 1/216
                        large_straight:
                          value: 0.0
                          exact: 0/1
                        small_straight:
                          value: 0.027777777777777776
                          exact: 1/36
                        four_of_a_kind:
                          value: 0.06944444444444445
                          exact: 5/72
                        full_house:
                          value: 0.09259259259259259
                          exact: 5/54
                        three_of_a_kind:
                          value: 0.2777777777777778
                          exact: 5/18
                        chance:
                          value: 0.5277777777777778
                          exact: 19/36
                    - keep: [2, 6, 6]
                      reroll: [4, 5]
                      expected_points:
                        value: 21.36111111111111
                        exact: 769/36
                      odds:
                        yahtzee:
                          value: 0.0
                          exact: 0/1
                        large_straight:
                          value: 0.0
                          exact: 0/1
                        small_straight:
                          value: 0.0
                          exact: 0/1
                        four_of_a_kind:
                          value: 0.027777777777777776
                          exact: 1/36
                        full_house:
                          value: 0.08333333333333333
                          exact: 1/12
                        three_of_a_kind:
                          value: 0.2222222222222222
                          exact: 2/9
                        chance:
                          value: 0.6666666666666666
                          exact: 2/3
                    - keep: [6]
                      reroll: [1, 3, 4, 5]
                      expected_points:
                        value: 21.266975308641975
                        exact: 13781/648
                      odds:
                        yahtzee:
                          value: 0.0007716049382716049
                          exact: 1/1296
                        large_straight:
                          value: 0.018518518518518517
                          exact: 1/54
                        small_straight:
                          value: 0.08333333333333333
                          exact: 1/12
                        four_of_a_kind:
                          value: 0.019290123456790122
                          exact: 25/1296
                        full_house:
                          value: 0.038580246913580245
                          exact: 25/648
                        three_of_a_kind:
                          value: 0.15432098765432098
                          exact: 25/162
                        chance:
                          value: 0.6851851851851852
                          exact: 37/54
                    - keep: []
                      reroll: [1, 2, 3, 4, 5]
                      expected_points:
                        value: 20.052083333333332
                        exact: 1925/96
                      odds:
                        yahtzee:
                          value: 0.0007716049382716049
                          exact: 1/1296
                        large_straight:
                          value: 0.030864197530864196
                          exact: 5/162
                        small_straight:
                          value: 0.12345679012345678
                          exact: 10/81
                        four_of_a_kind:
                          value: 0.019290123456790122
                          exact: 25/1296
                        full_house:
                          value: 0.038580246913580245
                          exact: 25/648
                        three_of_a_kind:
                          value: 0.15432098765432098
                          exact: 25/162
                        chance:
                          value: 0.6327160493827161
                          exact: 205/324
                    - keep: [2, 6]
                      reroll: [3, 4, 5]
                      expected_points:
                        value: 19.583333333333332
                        exact: 235/12
                      odds:
                        yahtzee:
                          value: 0.0
                          exact: 0/1
                        large_straight:
                          value: 0.027777777777777776
                          exact: 1/36
                        small_straight:
                          value: 0.027777777777777776
                          exact: 1/36
                        four_of_a_kind:
                          value: 0.009259259259259259
                          exact: 1/108
                        full_house:
                          value: 0.027777777777777776
                          exact: 1/36
                        three_of_a_kind:
                          value: 0.12962962962962962
                          exact: 7/54
                        chance:
                          value: 0.7777777777777778
                          exact: 7/9
                    - keep: [2]
                      reroll: [2, 3, 4, 5]
                      expected_points:
                        value: 18.942901234567902
                        exact: 12275/648
                      odds:
                        yahtzee:
                          value: 0.0007716049382716049
                          exact: 1/1296
                        large_straight:
                          value: 0.037037037037037035
                          exact: 1/27
                        small_straight:
                          value: 0.1111111111111111
                          exact: 1/9
                        four_of_a_kind:
                          value: 0.019290123456790122
                          exact: 25/1296
                        full_house:
                          value: 0.038580246913580245
                          exact: 25/648
                        three_of_a_kind:
                          value: 0.15432098765432098
                          exact: 25/162
                        chance:
                          value: 0.6388888888888888
                          exact: 23/36
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only dice and rerolls_left.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only dice and rerolls_left.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/verdict:
    post:
      tags: [One-turn Yahtzee]
      operationId: read_verdict
      summary: Judge roll text
      description: The body and the reply are plain text. Five die values give the verdict, which is the
        name of the hand and its points. Fifteen give the three rolls of a turn, and then the verdict.
        Values may be separated by white space, commas or semicolons, under a title or `#` comments, in
        UTF-8, or UTF-16 with a byte order mark. Send a file with `curl --data-binary @file`.
      parameters:
      - name: reroll1
        in: query
        description: Positions 1 to 5, separated by commas or spaces. Empty is a pass.
        required: false
        schema:
          type: string
          description: Positions 1 to 5, separated by commas or spaces. Empty is a pass.
        examples:
          turn:
            summary: A whole turn
            value: 1,2,3
          hand:
            summary: Five values
            value: ''
      - name: reroll2
        in: query
        description: Positions 1 to 5, separated by commas or spaces. Empty is a pass.
        required: false
        schema:
          type: string
          description: Positions 1 to 5, separated by commas or spaces. Empty is a pass.
        examples:
          turn:
            summary: A whole turn
            value: '3'
          hand:
            summary: Five values
            value: ''
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          text/plain:
            schema:
              type: string
            examples:
              turn:
                summary: A whole turn
                value: 4 3 2 5 5 1 1 3 2 4 5 6 1 6 3
              hand:
                summary: Five values
                value: 3 3 3 5 5
              typo:
                summary: A mistyped die
                value: 3 3 3 5 S
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            text/plain:
              schema:
                type: string
              examples:
                turn:
                  summary: A whole turn
                  value: |
                    Here is your first roll: 2 3 4 5 5
                    Here is your second roll: 1 1 3 5 5
                    Here is your final roll: 1 1 2 5 5
                    Chance. 14 points
                hand:
                  summary: Five values
                  value: |
                    Full house. 25 points
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no query parameter "typo". This route takes reroll1 and reroll2.
                errors:
                - parameter: typo
                  detail: There is no query parameter "typo". This route takes reroll1 and reroll2.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: |-
            - `unreadable-rolls`: The text or file holds something other than dice, has the wrong number of them, or has a layout that is in doubt.
            - `unreadable-positions`: The position of a die to reroll is out of range, is repeated or is not a number.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              examples:
                typo:
                  summary: A mistyped die
                  value:
                    type: /problems/unreadable-rolls
                    title: Unreadable rolls
                    status: 422
                    detail: Cannot read "S" on line 1 as dice. A die shows 1 to 6. Separate values with
                      spaces or commas, or join them in fives.
                    errors:
                    - pointer: '#'
                      detail: Cannot read "S" on line 1 as dice. A die shows 1 to 6. Separate values with
                        spaces or commas, or join them in fives.
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/verdicts:
    post:
      tags: [One-turn Yahtzee]
      operationId: read_verdicts
      summary: Judge a file of hands or turns
      description: Each row is a hand of 5 values or a turn of 15. There may be up to 10,000 rows, in
        30,000 lines. A file with rerolls or ids needs a header. The usual names are `d1` to `d15`, or
        `rolls`, `dice` or `hand`, for the dice, and `reroll1` and `reroll2` for the positions to throw
        again, or `rerolls` for a list of both. A row that cannot be read gets its `error`, and the others
        are still judged. The whole file is refused if over 2,000 rows cannot be read (fewer if they are
        over 100 characters long), or if it is in doubt which columns hold the dice. Beside 15 dice, a
        filled cell that is not used is an error in its row, unless it is known to be harmless, as it
        is under a label such as `id` or `note`, or once `rerolls` is given.
      parameters:
      - name: dice
        in: query
        description: The names of the 1, 5 or 15 columns that hold the dice, in order, separated by commas.
          If it is left out, they are found by their usual names.
        required: false
        schema:
          type: string
          description: The names of the 1, 5 or 15 columns that hold the dice, in order, separated by
            commas. If it is left out, they are found by their usual names.
        examples:
          named_columns:
            summary: Columns with names of your own
            value: Throws
      - name: rerolls
        in: query
        description: The names of the one or two columns that hold the rerolls, separated by commas. Empty
          means that there are none. If it is left out, they are found by their usual names.
        required: false
        schema:
          type: string
          description: The names of the one or two columns that hold the rerolls, separated by commas.
            Empty means that there are none. If it is left out, they are found by their usual names.
        examples:
          named_columns:
            summary: Columns with names of your own
            value: Swap 1,Swap 2
      requestBody:
        description: At most 1,024 KiB.
        required: true
        content:
          text/plain:
            schema:
              type: string
            examples:
              usual_names:
                summary: A turn and a hand, under a header
                value: |
                  id,rolls,reroll1
                  1,4 3 2 5 5 1 1 3 2 4 5 6 1 6 3,5
                  2,3 3 3 5 5,
              named_columns:
                summary: Columns with names of your own
                value: |
                  Game;Throws;Swap 1;Swap 2
                  1;4 3 2 5 5 1 1 3 2 4 5 6 1 6 3;1 2 3;3
          application/octet-stream:
            schema:
              type: string
              format: binary
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
            X-Ignored-Columns:
              description: The names of the ignored columns that hold anything, percent-encoded and separated
                by commas, as many as fit in 1,000 bytes. It is absent if there are none.
              schema:
                type: string
          content:
            text/csv:
              schema:
                type: string
              examples:
                usual_names:
                  summary: A turn and a hand, under a header
                  value: |
                    line,dice,hand,name,points,error
                    2,1 2 3 4 5,large_straight,Large straight,40,
                    3,3 3 3 5 5,full_house,Full house,25,
                named_columns:
                  summary: Columns with names of your own
                  value: |
                    line,dice,hand,name,points,error
                    2,1 1 2 5 5,chance,Chance,14,
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no query parameter "typo". This route takes dice and rerolls.
                errors:
                - parameter: typo
                  detail: There is no query parameter "typo". This route takes dice and rerolls.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: '- `unreadable-rolls`: The text or file holds something other than dice, has the
            wrong number of them, or has a layout that is in doubt.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/unreadable-rolls
                title: Unreadable rolls
                status: 422
                detail: The text or file holds something other than dice, has the wrong number of them,
                  or has a layout that is in doubt.
                errors: []
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/bunko/hands:
    post:
      tags: [Bunko-Poker]
      operationId: score_bunko_hand
      summary: Score one throw
      description: A throw that shows the target scores its match points plus the bonus of its one best
        hand. A miss still names its hand, and scores nothing.
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BunkoHandRequest'
            examples:
              full_house:
                summary: A full house, throwing for fours
                value:
                  dice: [4, 4, 1, 1, 1]
                  target: 4
                  scoring: sum
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BunkoHand'
              examples:
                full_house:
                  summary: A full house, throwing for fours
                  value:
                    scoring: sum
                    dice: [1, 1, 1, 4, 4]
                    target: 4
                    hand: full_house
                    name: Full House
                    matches: 2
                    match_points: 8
                    bonus: 50
                    points: 58
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only dice, target and scoring.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only dice, target and scoring.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/bunko/games:
    post:
      tags: [Bunko-Poker]
      operationId: play_bunko_game
      summary: Referee or play a game
      description: |-
        With `throws`, referees them, finished or not. With a `seed`, plays the one game that it stands for. With neither, draws an unpredictable seed and returns it.

        For block = 0, 1, 2 and so on, each byte below 252 in the SHA-256 of the UTF-8 text `seed:block` is the die `byte % 6 + 1`. A throw takes the next five dice.
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BunkoGameRequest'
            examples:
              seed:
                summary: The game of a seed
                value:
                  seed: lucky
              unfinished:
                summary: Your own throws, so far
                value:
                  throws: [[1, 4, 4, 6, 4], [2, 3, 4, 5, 6]]
                  scoring: count
              after_the_end:
                summary: Six misses end the game
                value:
                  throws: [[2, 2, 2, 2, 2], [1, 1, 1, 1, 1], [1, 1, 1, 1, 1], [1, 1, 1, 1, 1], [1, 1,
                      1, 1, 1], [1, 1, 1, 1, 1], [1, 1, 1, 1, 1]]
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BunkoGame'
              examples:
                seed:
                  summary: The game of a seed
                  value:
                    seed: lucky
                    scoring: sum
                    total: 109
                    finished: true
                    next_target: null
                    throws:
                    - dice: [1, 4, 4, 4, 6]
                      target: 1
                      hand: three_of_a_kind
                      name: Three of a Kind
                      matches: 1
                      match_points: 1
                      bonus: 30
                      points: 31
                      total: 31
                    - dice: [1, 1, 2, 4, 6]
                      target: 1
                      hand: pair
                      name: Pair
                      matches: 2
                      match_points: 2
                      bonus: 10
                      points: 12
                      total: 43
                    - dice: [1, 2, 4, 5, 6]
                      target: 1
                      hand: nothing
                      name: Nothing
                      matches: 1
                      match_points: 1
                      bonus: 6
                      points: 7
                      total: 50
                    - dice: [1, 2, 5, 5, 6]
                      target: 1
                      hand: pair
                      name: Pair
                      matches: 1
                      match_points: 1
                      bonus: 10
                      points: 11
                      total: 61
                    - dice: [1, 1, 2, 2, 3]
                      target: 1
                      hand: two_pair
                      name: Two Pair
                      matches: 2
                      match_points: 2
                      bonus: 20
                      points: 22
                      total: 83
                    - dice: [2, 2, 2, 4, 5]
                      target: 1
                      hand: three_of_a_kind
                      name: Three of a Kind
                      matches: 0
                      match_points: 0
                      bonus: 0
                      points: 0
                      total: 83
                    - dice: [2, 3, 5, 6, 6]
                      target: 2
                      hand: pair
                      name: Pair
                      matches: 1
                      match_points: 2
                      bonus: 10
                      points: 12
                      total: 95
                    - dice: [2, 2, 3, 5, 6]
                      target: 2
                      hand: pair
                      name: Pair
                      matches: 2
                      match_points: 4
                      bonus: 10
                      points: 14
                      total: 109
                    - dice: [1, 1, 4, 5, 6]
                      target: 2
                      hand: pair
                      name: Pair
                      matches: 0
                      match_points: 0
                      bonus: 0
                      points: 0
                      total: 109
                    - dice: [1, 1, 1, 2, 2]
                      target: 3
                      hand: full_house
                      name: Full House
                      matches: 0
                      match_points: 0
                      bonus: 0
                      points: 0
                      total: 109
                    - dice: [1, 1, 2, 3, 6]
                      target: 4
                      hand: pair
                      name: Pair
                      matches: 0
                      match_points: 0
                      bonus: 0
                      points: 0
                      total: 109
                    - dice: [1, 1, 1, 2, 4]
                      target: 5
                      hand: three_of_a_kind
                      name: Three of a Kind
                      matches: 0
                      match_points: 0
                      bonus: 0
                      points: 0
                      total: 109
                    - dice: [2, 2, 4, 4, 5]
                      target: 6
                      hand: two_pair
                      name: Two Pair
                      matches: 0
                      match_points: 0
                      bonus: 0
                      points: 0
                      total: 109
                unfinished:
                  summary: Your own throws, so far
                  value:
                    seed: null
                    scoring: count
                    total: 31
                    finished: false
                    next_target: 2
                    throws:
                    - dice: [1, 4, 4, 4, 6]
                      target: 1
                      hand: three_of_a_kind
                      name: Three of a Kind
                      matches: 1
                      match_points: 1
                      bonus: 30
                      points: 31
                      total: 31
                    - dice: [2, 3, 4, 5, 6]
                      target: 1
                      hand: straight
                      name: Straight
                      matches: 0
                      match_points: 0
                      bonus: 0
                      points: 0
                      total: 31
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only seed, throws and scoring.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only seed, throws and scoring.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: '- `game-over`: Dice were played after the game had ended.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              examples:
                after_the_end:
                  summary: Six misses end the game
                  value:
                    type: /problems/game-over
                    title: Game over
                    status: 422
                    detail: The game ended with throw 6, the first for sixes that showed no six. Leave
                      out the throws after it.
                    errors:
                    - pointer: '#/throws/6'
                      detail: The game ended with throw 6, the first for sixes that showed no six. Leave
                        out the throws after it.
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/rulesets:
    get:
      tags: [Scorecards]
      operationId: list_rulesets
      summary: List the rulesets
      description: Each comes with its boxes in card order and its bonuses, which is enough to draw a
        card, and with its whole definition.
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rulesets'
              examples:
                all:
                  summary: The built-in rulesets, as far as Generala
                  value:
                    rulesets:
                    - id: yahtzee
                      name: Yahtzee (forced joker)
                      joker: forced
                      upper_bonus:
                        threshold: 63
                        points: 35
                      boxes:
                      - id: ones
                        name: Ones
                        section: upper
                        scores: [0, 1, 2, 3, 4, 5]
                      - id: twos
                        name: Twos
                        section: upper
                        scores: [0, 2, 4, 6, 8, 10]
                      - id: threes
                        name: Threes
                        section: upper
                        scores: [0, 3, 6, 9, 12, 15]
                      - id: fours
                        name: Fours
                        section: upper
                        scores: [0, 4, 8, 12, 16, 20]
                      - id: fives
                        name: Fives
                        section: upper
                        scores: [0, 5, 10, 15, 20, 25]
                      - id: sixes
                        name: Sixes
                        section: upper
                        scores: [0, 6, 12, 18, 24, 30]
                      - id: three_of_a_kind
                        name: Three of a kind
                        section: lower
                        scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                          23, 24, 25, 26, 27, 28, 29, 30]
                      - id: four_of_a_kind
                        name: Four of a kind
                        section: lower
                        scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                          23, 24, 25, 26, 27, 28, 29, 30]
                      - id: full_house
                        name: Full house
                        section: lower
                        scores: [0, 25]
                      - id: small_straight
                        name: Small straight
                        section: lower
                        scores: [0, 30]
                      - id: large_straight
                        name: Large straight
                        section: lower
                        scores: [0, 40]
                      - id: yahtzee
                        name: Yahtzee
                        section: lower
                        scores: [0, 50]
                      - id: chance
                        name: Chance
                        section: lower
                        scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                          24, 25, 26, 27, 28, 29, 30]
                      rules:
                        name: Yahtzee (forced joker)
                        boxes:
                        - id: ones
                          name: Ones
                          face: 1
                        - id: twos
                          name: Twos
                          face: 2
                        - id: threes
                          name: Threes
                          face: 3
                        - id: fours
                          name: Fours
                          face: 4
                        - id: fives
                          name: Fives
                          face: 5
                        - id: sixes
                          name: Sixes
                          face: 6
                        - id: three_of_a_kind
                          name: Three of a kind
                          fits: ['aaa??']
                          points: 0
                          adds: all
                        - id: four_of_a_kind
                          name: Four of a kind
                          fits: ['aaaa?']
                          points: 0
                          adds: all
                        - id: full_house
                          name: Full house
                          fits: [aaabb]
                          points: 25
                          adds: nothing
                        - id: small_straight
                          name: Small straight
                          fits: ['1234?', '2345?', '3456?']
                          points: 30
                          adds: nothing
                        - id: large_straight
                          name: Large straight
                          fits: ['12345', '23456']
                          points: 40
                          adds: nothing
                        - id: yahtzee
                          name: Yahtzee
                          fits: [aaaaa]
                          points: 50
                          adds: nothing
                        - id: chance
                          name: Chance
                          fits: ['?????']
                          points: 0
                          adds: all
                        order: free
                        upper_bonus:
                          threshold: 63
                          points: 35
                        extra_yahtzee:
                          box: yahtzee
                          bonus: 100
                          joker: forced
                          after_zero: true
                          most_bonuses: 0
                          bonus_after_zero: false
                          bonus_needs_points: false
                    - id: yahtzee_free_joker
                      name: Yahtzee (free joker)
                      joker: free
                      upper_bonus:
                        threshold: 63
                        points: 35
                      boxes:
                      - id: ones
                        name: Ones
                        section: upper
                        scores: [0, 1, 2, 3, 4, 5]
                      - id: twos
                        name: Twos
                        section: upper
                        scores: [0, 2, 4, 6, 8, 10]
                      - id: threes
                        name: Threes
                        section: upper
                        scores: [0, 3, 6, 9, 12, 15]
                      - id: fours
                        name: Fours
                        section: upper
                        scores: [0, 4, 8, 12, 16, 20]
                      - id: fives
                        name: Fives
                        section: upper
                        scores: [0, 5, 10, 15, 20, 25]
                      - id: sixes
                        name: Sixes
                        section: upper
                        scores: [0, 6, 12, 18, 24, 30]
                      - id: three_of_a_kind
                        name: Three of a kind
                        section: lower
                        scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                          23, 24, 25, 26, 27, 28, 29, 30]
                      - id: four_of_a_kind
                        name: Four of a kind
                        section: lower
                        scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                          23, 24, 25, 26, 27, 28, 29, 30]
                      - id: full_house
                        name: Full house
                        section: lower
                        scores: [0, 25]
                      - id: small_straight
                        name: Small straight
                        section: lower
                        scores: [0, 30]
                      - id: large_straight
                        name: Large straight
                        section: lower
                        scores: [0, 40]
                      - id: yahtzee
                        name: Yahtzee
                        section: lower
                        scores: [0, 50]
                      - id: chance
                        name: Chance
                        section: lower
                        scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                          24, 25, 26, 27, 28, 29, 30]
                      rules:
                        name: Yahtzee (free joker)
                        boxes:
                        - id: ones
                          name: Ones
                          face: 1
                        - id: twos
                          name: Twos
                          face: 2
                        - id: threes
                          name: Threes
                          face: 3
                        - id: fours
                          name: Fours
                          face: 4
                        - id: fives
                          name: Fives
                          face: 5
                        - id: sixes
                          name: Sixes
                          face: 6
                        - id: three_of_a_kind
                          name: Three of a kind
                          fits: ['aaa??']
                          points: 0
                          adds: all
                        - id: four_of_a_kind
                          name: Four of a kind
                          fits: ['aaaa?']
                          points: 0
                          adds: all
                        - id: full_house
                          name: Full house
                          fits: [aaabb]
                          points: 25
                          adds: nothing
                        - id: small_straight
                          name: Small straight
                          fits: ['1234?', '2345?', '3456?']
                          points: 30
                          adds: nothing
                        - id: large_straight
                          name: Large straight
                          fits: ['12345', '23456']
                          points: 40
                          adds: nothing
                        - id: yahtzee
                          name: Yahtzee
                          fits: [aaaaa]
                          points: 50
                          adds: nothing
                        - id: chance
                          name: Chance
                          fits: ['?????']
                          points: 0
                          adds: all
                        order: free
                        upper_bonus:
                          threshold: 63
                          points: 35
                        extra_yahtzee:
                          box: yahtzee
                          bonus: 100
                          joker: free
                          after_zero: true
                          most_bonuses: 0
                          bonus_after_zero: false
                          bonus_needs_points: false
                    - id: yatzy
                      name: Yatzy (Scandinavian)
                      joker: null
                      upper_bonus:
                        threshold: 63
                        points: 50
                      boxes:
                      - id: ones
                        name: Ones
                        section: upper
                        scores: [0, 1, 2, 3, 4, 5]
                      - id: twos
                        name: Twos
                        section: upper
                        scores: [0, 2, 4, 6, 8, 10]
                      - id: threes
                        name: Threes
                        section: upper
                        scores: [0, 3, 6, 9, 12, 15]
                      - id: fours
                        name: Fours
                        section: upper
                        scores: [0, 4, 8, 12, 16, 20]
                      - id: fives
                        name: Fives
                        section: upper
                        scores: [0, 5, 10, 15, 20, 25]
                      - id: sixes
                        name: Sixes
                        section: upper
                        scores: [0, 6, 12, 18, 24, 30]
                      - id: one_pair
                        name: One pair
                        section: lower
                        scores: [0, 2, 4, 6, 8, 10, 12]
                      - id: two_pairs
                        name: Two pairs
                        section: lower
                        scores: [0, 6, 8, 10, 12, 14, 16, 18, 20, 22]
                      - id: three_of_a_kind
                        name: Three of a kind
                        section: lower
                        scores: [0, 3, 6, 9, 12, 15, 18]
                      - id: four_of_a_kind
                        name: Four of a kind
                        section: lower
                        scores: [0, 4, 8, 12, 16, 20, 24]
                      - id: small_straight
                        name: Small straight
                        section: lower
                        scores: [0, 15]
                      - id: large_straight
                        name: Large straight
                        section: lower
                        scores: [0, 20]
                      - id: full_house
                        name: Full house
                        section: lower
                        scores: [0, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26,
                          27, 28]
                      - id: chance
                        name: Chance
                        section: lower
                        scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                          24, 25, 26, 27, 28, 29, 30]
                      - id: yatzy
                        name: Yatzy
                        section: lower
                        scores: [0, 50]
                      rules:
                        name: Yatzy (Scandinavian)
                        boxes:
                        - id: ones
                          name: Ones
                          face: 1
                        - id: twos
                          name: Twos
                          face: 2
                        - id: threes
                          name: Threes
                          face: 3
                        - id: fours
                          name: Fours
                          face: 4
                        - id: fives
                          name: Fives
                          face: 5
                        - id: sixes
                          name: Sixes
                          face: 6
                        - id: one_pair
                          name: One pair
                          fits: ['aa???']
                          points: 0
                          adds: matched
                        - id: two_pairs
                          name: Two pairs
                          fits: ['aabb?']
                          points: 0
                          adds: matched
                        - id: three_of_a_kind
                          name: Three of a kind
                          fits: ['aaa??']
                          points: 0
                          adds: matched
                        - id: four_of_a_kind
                          name: Four of a kind
                          fits: ['aaaa?']
                          points: 0
                          adds: matched
                        - id: small_straight
                          name: Small straight
                          fits: ['12345']
                          points: 15
                          adds: nothing
                        - id: large_straight
                          name: Large straight
                          fits: ['23456']
                          points: 20
                          adds: nothing
                        - id: full_house
                          name: Full house
                          fits: [aaabb]
                          points: 0
                          adds: all
                        - id: chance
                          name: Chance
                          fits: ['?????']
                          points: 0
                          adds: all
                        - id: yatzy
                          name: Yatzy
                          fits: [aaaaa]
                          points: 50
                          adds: nothing
                        order: free
                        upper_bonus:
                          threshold: 63
                          points: 50
                        extra_yahtzee:
                          bonus: 0
                          joker: none
                          after_zero: true
                          most_bonuses: 0
                          bonus_after_zero: false
                          bonus_needs_points: false
                    - id: yacht
                      name: Yacht (classic)
                      joker: null
                      upper_bonus: null
                      boxes:
                      - id: ones
                        name: Ones
                        section: upper
                        scores: [0, 1, 2, 3, 4, 5]
                      - id: twos
                        name: Twos
                        section: upper
                        scores: [0, 2, 4, 6, 8, 10]
                      - id: threes
                        name: Threes
                        section: upper
                        scores: [0, 3, 6, 9, 12, 15]
                      - id: fours
                        name: Fours
                        section: upper
                        scores: [0, 4, 8, 12, 16, 20]
                      - id: fives
                        name: Fives
                        section: upper
                        scores: [0, 5, 10, 15, 20, 25]
                      - id: sixes
                        name: Sixes
                        section: upper
                        scores: [0, 6, 12, 18, 24, 30]
                      - id: full_house
                        name: Full house
                        section: lower
                        scores: [0, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26,
                          27, 28]
                      - id: four_of_a_kind
                        name: Four of a kind
                        section: lower
                        scores: [0, 4, 8, 12, 16, 20, 24]
                      - id: little_straight
                        name: Little straight
                        section: lower
                        scores: [0, 30]
                      - id: big_straight
                        name: Big straight
                        section: lower
                        scores: [0, 30]
                      - id: choice
                        name: Choice
                        section: lower
                        scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                          24, 25, 26, 27, 28, 29, 30]
                      - id: yacht
                        name: Yacht
                        section: lower
                        scores: [0, 50]
                      rules:
                        name: Yacht (classic)
                        boxes:
                        - id: ones
                          name: Ones
                          face: 1
                        - id: twos
                          name: Twos
                          face: 2
                        - id: threes
                          name: Threes
                          face: 3
                        - id: fours
                          name: Fours
                          face: 4
                        - id: fives
                          name: Fives
                          face: 5
                        - id: sixes
                          name: Sixes
                          face: 6
                        - id: full_house
                          name: Full house
                          fits: [aaabb]
                          points: 0
                          adds: all
                        - id: four_of_a_kind
                          name: Four of a kind
                          fits: ['aaaa?']
                          points: 0
                          adds: matched
                        - id: little_straight
                          name: Little straight
                          fits: ['12345']
                          points: 30
                          adds: nothing
                        - id: big_straight
                          name: Big straight
                          fits: ['23456']
                          points: 30
                          adds: nothing
                        - id: choice
                          name: Choice
                          fits: ['?????']
                          points: 0
                          adds: all
                        - id: yacht
                          name: Yacht
                          fits: [aaaaa]
                          points: 50
                          adds: nothing
                        order: free
                        upper_bonus:
                          threshold: 63
                          points: 0
                        extra_yahtzee:
                          bonus: 0
                          joker: none
                          after_zero: true
                          most_bonuses: 0
                          bonus_after_zero: false
                          bonus_needs_points: false
                    - id: yahtzee_no_extras
                      name: Yahtzee (nothing for an extra Yahtzee)
                      joker: null
                      upper_bonus:
                        threshold: 63
                        points: 35
                      boxes:
                      - id: ones
                        name: Ones
                        section: upper
                        scores: [0, 1, 2, 3, 4, 5]
                      - id: twos
                        name: Twos
                        section: upper
                        scores: [0, 2, 4, 6, 8, 10]
                      - id: threes
                        name: Threes
                        section: upper
                        scores: [0, 3, 6, 9, 12, 15]
                      - id: fours
                        name: Fours
                        section: upper
                        scores: [0, 4, 8, 12, 16, 20]
                      - id: fives
                        name: Fives
                        section: upper
                        scores: [0, 5, 10, 15, 20, 25]
                      - id: sixes
                        name: Sixes
                        section: upper
                        scores: [0, 6, 12, 18, 24, 30]
                      - id: three_of_a_kind
                        name: Three of a kind
                        section: lower
                        scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                          23, 24, 25, 26, 27, 28, 29, 30]
                      - id: four_of_a_kind
                        name: Four of a kind
                        section: lower
                        scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                          23, 24, 25, 26, 27, 28, 29, 30]
                      - id: full_house
                        name: Full house
                        section: lower
                        scores: [0, 25]
                      - id: small_straight
                        name: Small straight
                        section: lower
                        scores: [0, 30]
                      - id: large_straight
                        name: Large straight
                        section: lower
                        scores: [0, 40]
                      - id: yahtzee
                        name: Yahtzee
                        section: lower
                        scores: [0, 50]
                      - id: chance
                        name: Chance
                        section: lower
                        scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                          24, 25, 26, 27, 28, 29, 30]
                      rules:
                        name: Yahtzee (nothing for an extra Yahtzee)
                        boxes:
                        - id: ones
                          name: Ones
                          face: 1
                        - id: twos
                          name: Twos
                          face: 2
                        - id: threes
                          name: Threes
                          face: 3
                        - id: fours
                          name: Fours
                          face: 4
                        - id: fives
                          name: Fives
                          face: 5
                        - id: sixes
                          name: Sixes
                          face: 6
                        - id: three_of_a_kind
                          name: Three of a kind
                          fits: ['aaa??']
                          points: 0
                          adds: all
                        - id: four_of_a_kind
                          name: Four of a kind
                          fits: ['aaaa?']
                          points: 0
                          adds: all
                        - id: full_house
                          name: Full house
                          fits: [aaabb]
                          points: 25
                          adds: nothing
                        - id: small_straight
                          name: Small straight
                          fits: ['1234?', '2345?', '3456?']
                          points: 30
                          adds: nothing
                        - id: large_straight
                          name: Large straight
                          fits: ['12345', '23456']
                          points: 40
                          adds: nothing
                        - id: yahtzee
                          name: Yahtzee
                          fits: [aaaaa]
                          points: 50
                          adds: nothing
                        - id: chance
                          name: Chance
                          fits: ['?????']
                          points: 0
                          adds: all
                        order: free
                        upper_bonus:
                          threshold: 63
                          points: 35
                        extra_yahtzee:
                          box: yahtzee
                          bonus: 0
                          joker: none
                          after_zero: true
                          most_bonuses: 0
                          bonus_after_zero: false
                          bonus_needs_points: false
                    - id: yacht_clubhouse
                      name: Yacht (Clubhouse Games)
                      joker: null
                      upper_bonus:
                        threshold: 63
                        points: 35
                      boxes:
                      - id: ones
                        name: Ones
                        section: upper
                        scores: [0, 1, 2, 3, 4, 5]
                      - id: twos
                        name: Twos
                        section: upper
                        scores: [0, 2, 4, 6, 8, 10]
                      - id: threes
                        name: Threes
                        section: upper
                        scores: [0, 3, 6, 9, 12, 15]
                      - id: fours
                        name: Fours
                        section: upper
                        scores: [0, 4, 8, 12, 16, 20]
                      - id: fives
                        name: Fives
                        section: upper
                        scores: [0, 5, 10, 15, 20, 25]
                      - id: sixes
                        name: Sixes
                        section: upper
                        scores: [0, 6, 12, 18, 24, 30]
                      - id: choice
                        name: Choice
                        section: lower
                        scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                          24, 25, 26, 27, 28, 29, 30]
                      - id: four_of_a_kind
                        name: Four of a kind
                        section: lower
                        scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22,
                          23, 24, 25, 26, 27, 28, 29, 30]
                      - id: full_house
                        name: Full house
                        section: lower
                        scores: [0, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                          24, 25, 26, 27, 28, 30]
                      - id: small_straight
                        name: Small straight
                        section: lower
                        scores: [0, 15]
                      - id: large_straight
                        name: Large straight
                        section: lower
                        scores: [0, 30]
                      - id: yacht
                        name: Yacht
                        section: lower
                        scores: [0, 50]
                      rules:
                        name: Yacht (Clubhouse Games)
                        boxes:
                        - id: ones
                          name: Ones
                          face: 1
                        - id: twos
                          name: Twos
                          face: 2
                        - id: threes
                          name: Threes
                          face: 3
                        - id: fours
                          name: Fours
                          face: 4
                        - id: fives
                          name: Fives
                          face: 5
                        - id: sixes
                          name: Sixes
                          face: 6
                        - id: choice
                          name: Choice
                          fits: ['?????']
                          points: 0
                          adds: all
                        - id: four_of_a_kind
                          name: Four of a kind
                          fits: ['aaaa?']
                          points: 0
                          adds: all
                        - id: full_house
                          name: Full house
                          fits: [aaabb, aaaaa]
                          points: 0
                          adds: all
                        - id: small_straight
                          name: Small straight
                          fits: ['1234?', '2345?', '3456?']
                          points: 15
                          adds: nothing
                        - id: large_straight
                          name: Large straight
                          fits: ['12345', '23456']
                          points: 30
                          adds: nothing
                        - id: yacht
                          name: Yacht
                          fits: [aaaaa]
                          points: 50
                          adds: nothing
                        order: free
                        upper_bonus:
                          threshold: 63
                          points: 35
                        extra_yahtzee:
                          bonus: 0
                          joker: none
                          after_zero: true
                          most_bonuses: 0
                          bonus_after_zero: false
                          bonus_needs_points: false
                    - id: generala
                      name: Generala (five alike on the first throw score 60)
                      joker: null
                      upper_bonus: null
                      boxes:
                      - id: ones
                        name: Ones
                        section: upper
                        scores: [0, 1, 2, 3, 4, 5]
                      - id: twos
                        name: Twos
                        section: upper
                        scores: [0, 2, 4, 6, 8, 10]
                      - id: threes
                        name: Threes
                        section: upper
                        scores: [0, 3, 6, 9, 12, 15]
                      - id: fours
                        name: Fours
                        section: upper
                        scores: [0, 4, 8, 12, 16, 20]
                      - id: fives
                        name: Fives
                        section: upper
                        scores: [0, 5, 10, 15, 20, 25]
                      - id: sixes
                        name: Sixes
                        section: upper
                        scores: [0, 6, 12, 18, 24, 30]
                      - id: straight
                        name: Straight
                        section: lower
                        scores: [0, 20, 25]
                      - id: full_house
                        name: Full house
                        section: lower
                        scores: [0, 30, 35]
                      - id: four_of_a_kind
                        name: Four of a kind
                        section: lower
                        scores: [0, 40, 45]
                      - id: generala
                        name: Generala
                        section: lower
                        scores: [0, 50, 60]
                      - id: double_generala
                        name: Double Generala
                        section: lower
                        scores: [0, 100]
                      rules:
                        name: Generala (five alike on the first throw score 60)
                        boxes:
                        - id: ones
                          name: Ones
                          face: 1
                        - id: twos
                          name: Twos
                          face: 2
                        - id: threes
                          name: Threes
                          face: 3
                        - id: fours
                          name: Fours
                          face: 4
                        - id: fives
                          name: Fives
                          face: 5
                        - id: sixes
                          name: Sixes
                          face: 6
                        - id: straight
                          name: Straight
                          fits: ['12345', '23456', '13456']
                          points: 20
                          adds: nothing
                          also:
                          - throw: 1
                            points: 25
                        - id: full_house
                          name: Full house
                          fits: [aaabb]
                          points: 30
                          adds: nothing
                          also:
                          - throw: 1
                            points: 35
                        - id: four_of_a_kind
                          name: Four of a kind
                          fits: [aaaa-]
                          points: 40
                          adds: nothing
                          also:
                          - throw: 1
                            points: 45
                        - id: generala
                          name: Generala
                          fits: [aaaaa]
                          points: 50
                          adds: nothing
                          also:
                          - throw: 1
                            points: 60
                        - id: double_generala
                          name: Double Generala
                          fits: [aaaaa]
                          points: 100
                          adds: nothing
                          needs: generala
                        order: free
                        upper_bonus:
                          threshold: 63
                          points: 0
                        extra_yahtzee:
                          bonus: 0
                          joker: none
                          after_zero: true
                          most_bonuses: 0
                          bonus_after_zero: false
                          bonus_needs_points: false
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no query parameter "typo". This route takes none.
                errors:
                - parameter: typo
                  detail: There is no query parameter "typo". This route takes none.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/rulesets/{id}:
    get:
      tags: [Scorecards]
      operationId: get_ruleset
      summary: Get one ruleset
      description: The reply is that ruleset's entry in `/v1/rulesets`.
      parameters:
      - name: id
        in: path
        description: A ruleset is an id such as "yahtzee".
        required: true
        schema:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        examples:
          yacht:
            summary: Classic Yacht
            value: yacht
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ruleset'
              examples:
                yacht:
                  summary: Classic Yacht
                  value:
                    id: yacht
                    name: Yacht (classic)
                    joker: null
                    upper_bonus: null
                    boxes:
                    - id: ones
                      name: Ones
                      section: upper
                      scores: [0, 1, 2, 3, 4, 5]
                    - id: twos
                      name: Twos
                      section: upper
                      scores: [0, 2, 4, 6, 8, 10]
                    - id: threes
                      name: Threes
                      section: upper
                      scores: [0, 3, 6, 9, 12, 15]
                    - id: fours
                      name: Fours
                      section: upper
                      scores: [0, 4, 8, 12, 16, 20]
                    - id: fives
                      name: Fives
                      section: upper
                      scores: [0, 5, 10, 15, 20, 25]
                    - id: sixes
                      name: Sixes
                      section: upper
                      scores: [0, 6, 12, 18, 24, 30]
                    - id: full_house
                      name: Full house
                      section: lower
                      scores: [0, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26,
                        27, 28]
                    - id: four_of_a_kind
                      name: Four of a kind
                      section: lower
                      scores: [0, 4, 8, 12, 16, 20, 24]
                    - id: little_straight
                      name: Little straight
                      section: lower
                      scores: [0, 30]
                    - id: big_straight
                      name: Big straight
                      section: lower
                      scores: [0, 30]
                    - id: choice
                      name: Choice
                      section: lower
                      scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                        24, 25, 26, 27, 28, 29, 30]
                    - id: yacht
                      name: Yacht
                      section: lower
                      scores: [0, 50]
                    rules:
                      name: Yacht (classic)
                      boxes:
                      - id: ones
                        name: Ones
                        face: 1
                      - id: twos
                        name: Twos
                        face: 2
                      - id: threes
                        name: Threes
                        face: 3
                      - id: fours
                        name: Fours
                        face: 4
                      - id: fives
                        name: Fives
                        face: 5
                      - id: sixes
                        name: Sixes
                        face: 6
                      - id: full_house
                        name: Full house
                        fits: [aaabb]
                        points: 0
                        adds: all
                      - id: four_of_a_kind
                        name: Four of a kind
                        fits: ['aaaa?']
                        points: 0
                        adds: matched
                      - id: little_straight
                        name: Little straight
                        fits: ['12345']
                        points: 30
                        adds: nothing
                      - id: big_straight
                        name: Big straight
                        fits: ['23456']
                        points: 30
                        adds: nothing
                      - id: choice
                        name: Choice
                        fits: ['?????']
                        points: 0
                        adds: all
                      - id: yacht
                        name: Yacht
                        fits: [aaaaa]
                        points: 50
                        adds: nothing
                      order: free
                      upper_bonus:
                        threshold: 63
                        points: 0
                      extra_yahtzee:
                        bonus: 0
                        joker: none
                        after_zero: true
                        most_bonuses: 0
                        bonus_after_zero: false
                        bonus_needs_points: false
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no query parameter "typo". This route takes none.
                errors:
                - parameter: typo
                  detail: There is no query parameter "typo". This route takes none.
        '404':
          description: '- `unknown-ruleset`: No ruleset has this id.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/unknown-ruleset
                title: Unknown ruleset
                status: 404
                detail: No ruleset has this id.
                errors: []
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/scorecards/options:
    post:
      tags: [Scorecards]
      operationId: list_options
      summary: List the legal boxes for some dice
      description: Boxes that would score zero are included; those that a forced joker or order forbids
        are not.
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OptionsRequest'
            examples:
              forced_joker:
                summary: An extra Yahtzee must take its own upper box
                value:
                  ruleset: yahtzee
                  card:
                    boxes:
                      yahtzee: 50
                  dice: [4, 4, 4, 4, 4]
              late:
                summary: Two boxes left, one worth the bonus
                value:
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
              unknown:
                summary: A ruleset that has no such box
                value:
                  ruleset: yacht
                  card:
                    boxes:
                      chance: 20
                  dice: [6, 6, 6, 1, 2]
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Options'
              examples:
                forced_joker:
                  summary: An extra Yahtzee must take its own upper box
                  value:
                    ruleset: yahtzee
                    dice: [4, 4, 4, 4, 4]
                    options:
                    - box: fours
                      points: 20
                      upper_bonus: 0
                      yahtzee_bonus: 100
                late:
                  summary: Two boxes left, one worth the bonus
                  value:
                    ruleset: yahtzee
                    dice: [1, 2, 6, 6, 6]
                    options:
                    - box: sixes
                      points: 18
                      upper_bonus: 35
                      yahtzee_bonus: 0
                    - box: large_straight
                      points: 0
                      upper_bonus: 0
                      yahtzee_bonus: 0
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only ruleset, card, dice, rules and rerolls_left.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only ruleset, card, dice, rules and rerolls_left.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: |-
            - `unknown-ruleset`: No ruleset has this id.
            - `invalid-rules`: The `rules` fit the schema, but they do not describe a game that can be played.
            - `unknown-box`: The ruleset has no box with this id.
            - `impossible-card`: No game leads to this card. For example, no hand gives one of its scores, a forced order has a gap, or a bonus was not earned.
            - `game-over`: Dice were played after the game had ended.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              examples:
                unknown:
                  summary: A ruleset that has no such box
                  value:
                    type: /problems/unknown-box
                    title: Unknown box
                    status: 422
                    detail: There is no box "chance" in yacht. Its boxes are ones, twos, threes, fours,
                      fives, sixes, full_house, four_of_a_kind, little_straight, big_straight, choice
                      and yacht.
                    errors:
                    - pointer: '#/card/boxes/chance'
                      detail: There is no box "chance" in yacht. Its boxes are ones, twos, threes, fours,
                        fives, sixes, full_house, four_of_a_kind, little_straight, big_straight, choice
                        and yacht.
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/scorecards/moves:
    post:
      tags: [Scorecards]
      operationId: play_move
      summary: Write dice in a box
      description: Returns the new card, ready to be sent with the next move, and its totals.
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
            examples:
              first:
                summary: The first move of a game
                value:
                  ruleset: yatzy
                  card: {}
                  dice: [5, 3, 5, 3, 3]
                  box: two_pairs
              extra_yahtzee:
                summary: An extra Yahtzee
                value:
                  ruleset: yahtzee
                  card:
                    boxes:
                      yahtzee: 50
                  dice: [4, 4, 4, 4, 4]
                  box: fours
              forbidden:
                summary: A move that the forced joker forbids
                value:
                  ruleset: yahtzee
                  card:
                    boxes:
                      yahtzee: 50
                  dice: [4, 4, 4, 4, 4]
                  box: chance
              house_rules:
                summary: 'House rules: a wild joker'
                value:
                  ruleset: yahtzee
                  card:
                    boxes:
                      yahtzee: 50
                  dice: [3, 3, 3, 3, 3]
                  box: large_straight
                  rules:
                    extra_yahtzee:
                      joker: wild
              first_throw:
                summary: A full house on the first throw of Generala
                value:
                  ruleset: generala
                  card: {}
                  dice: [2, 2, 5, 5, 5]
                  box: full_house
                  rerolls_left: 2
              columns:
                summary: The last box of a difference, on a card with columns
                value:
                  ruleset: yamb
                  card:
                    boxes:
                      free.ones: 4
                      free.max: 28
                  dice: [1, 1, 1, 2, 2]
                  box: free.min
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayedMove'
              examples:
                first:
                  summary: The first move of a game
                  value:
                    ruleset: yatzy
                    card:
                      boxes:
                        two_pairs: 16
                      yahtzee_bonus_count: 0
                    finished: false
                    totals:
                      upper: 0
                      upper_bonus: 0
                      lower: 16
                      yahtzee_bonus: 0
                      total: 16
                    move:
                      box: two_pairs
                      points: 16
                      upper_bonus: 0
                      yahtzee_bonus: 0
                extra_yahtzee:
                  summary: An extra Yahtzee
                  value:
                    ruleset: yahtzee
                    card:
                      boxes:
                        fours: 20
                        yahtzee: 50
                      yahtzee_bonus_count: 1
                    finished: false
                    totals:
                      upper: 20
                      upper_bonus: 0
                      lower: 50
                      yahtzee_bonus: 100
                      total: 170
                    move:
                      box: fours
                      points: 20
                      upper_bonus: 0
                      yahtzee_bonus: 100
                house_rules:
                  summary: 'House rules: a wild joker'
                  value:
                    ruleset: yahtzee
                    card:
                      boxes:
                        large_straight: 40
                        yahtzee: 50
                      yahtzee_bonus_count: 1
                    finished: false
                    totals:
                      upper: 0
                      upper_bonus: 0
                      lower: 90
                      yahtzee_bonus: 100
                      total: 190
                    move:
                      box: large_straight
                      points: 40
                      upper_bonus: 0
                      yahtzee_bonus: 100
                first_throw:
                  summary: A full house on the first throw of Generala
                  value:
                    ruleset: generala
                    card:
                      boxes:
                        full_house: 35
                      yahtzee_bonus_count: 0
                    finished: false
                    totals:
                      upper: 0
                      upper_bonus: 0
                      lower: 35
                      yahtzee_bonus: 0
                      total: 35
                    move:
                      box: full_house
                      points: 35
                      upper_bonus: 0
                      yahtzee_bonus: 0
                columns:
                  summary: The last box of a difference, on a card with columns
                  value:
                    ruleset: yamb
                    card:
                      boxes:
                        free.ones: 4
                        free.max: 28
                        free.min: 7
                      yahtzee_bonus_count: 0
                      column_bonus_counts: {}
                    finished: false
                    totals:
                      upper: 4
                      upper_bonus: 0
                      lower: 0
                      yahtzee_bonus: 0
                      total: 88
                      difference: 84
                      columns:
                        down:
                          upper: 0
                          upper_bonus: 0
                          lower: 0
                          yahtzee_bonus: 0
                          total: 0
                          difference: 0
                        up:
                          upper: 0
                          upper_bonus: 0
                          lower: 0
                          yahtzee_bonus: 0
                          total: 0
                          difference: 0
                        free:
                          upper: 4
                          upper_bonus: 0
                          lower: 0
                          yahtzee_bonus: 0
                          total: 88
                          difference: 84
                        announced:
                          upper: 0
                          upper_bonus: 0
                          lower: 0
                          yahtzee_bonus: 0
                          total: 0
                          difference: 0
                    move:
                      box: free.min
                      points: 7
                      upper_bonus: 0
                      yahtzee_bonus: 0
                      gain: 84
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only ruleset, card, dice, box, rules and rerolls_left.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only ruleset, card, dice, box, rules and rerolls_left.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: |-
            - `unknown-ruleset`: No ruleset has this id.
            - `invalid-rules`: The `rules` fit the schema, but they do not describe a game that can be played.
            - `unknown-box`: The ruleset has no box with this id.
            - `impossible-card`: No game leads to this card. For example, no hand gives one of its scores, a forced order has a gap, or a bonus was not earned.
            - `game-over`: Dice were played after the game had ended.
            - `box-filled`: The box already holds a score. A zero fills a box too.
            - `box-order`: The order of the boxes puts another one first, or an announcement rules this one out.
            - `joker-rule`: The forced joker sends this extra Yahtzee to another box.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              examples:
                forbidden:
                  summary: A move that the forced joker forbids
                  value:
                    type: /problems/joker-rule
                    title: Forbidden by the joker rule
                    status: 422
                    detail: An extra Yahtzee must go in the upper box of its face while that is open,
                      not in chance. Write 4 4 4 4 4 in fours.
                    errors:
                    - pointer: '#/box'
                      detail: An extra Yahtzee must go in the upper box of its face while that is open,
                        not in chance. Write 4 4 4 4 4 in fours.
                    legal_boxes: [fours]
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/scorecards/totals:
    post:
      tags: [Scorecards]
      operationId: total_card
      summary: Check and total a card
      description: Refuses a score that no hand gives in its box, and bonuses that the card cannot have
        earned.
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TotalsRequest'
            examples:
              bonus:
                summary: Exactly 63 in the upper section
                value:
                  ruleset: yahtzee
                  card:
                    boxes:
                      fours: 20
                      fives: 25
                      sixes: 18
                      chance: 22
              impossible:
                summary: A score that no hand gives
                value:
                  ruleset: yahtzee
                  card:
                    boxes:
                      fours: 7
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TotalledCard'
              examples:
                bonus:
                  summary: Exactly 63 in the upper section
                  value:
                    ruleset: yahtzee
                    card:
                      boxes:
                        fours: 20
                        fives: 25
                        sixes: 18
                        chance: 22
                      yahtzee_bonus_count: 0
                    finished: false
                    totals:
                      upper: 63
                      upper_bonus: 35
                      lower: 22
                      yahtzee_bonus: 0
                      total: 120
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only ruleset, card and rules.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only ruleset, card and rules.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: |-
            - `unknown-ruleset`: No ruleset has this id.
            - `invalid-rules`: The `rules` fit the schema, but they do not describe a game that can be played.
            - `unknown-box`: The ruleset has no box with this id.
            - `impossible-card`: No game leads to this card. For example, no hand gives one of its scores, a forced order has a gap, or a bonus was not earned.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              examples:
                impossible:
                  summary: A score that no hand gives
                  value:
                    type: /problems/impossible-card
                    title: Impossible card
                    status: 422
                    detail: No hand scores 7 in fours. It can hold 0, 4, 8, 12, 16 or 20.
                    errors:
                    - pointer: '#/card/boxes/fours'
                      detail: No hand scores 7 in fours. It can hold 0, 4, 8, 12, 16 or 20.
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/scorecards/games:
    post:
      tags: [Scorecards]
      operationId: check_game
      summary: Check a whole game log
      description: Replays each player's turns from an empty card, throw by throw and keep by keep. The
        first illegal turn, in the order of the request, is refused with a pointer into it.
      requestBody:
        description: At most 1,024 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameRequest'
            examples:
              two_players:
                summary: One turn each, in the long form and the short
                value:
                  ruleset: yahtzee
                  players:
                  - name: North
                    turns:
                    - throws:
                      - dice: [2, 3, 4, 5, 5]
                        keep: [2, 3, 4, 5]
                      - dice: [1, 2, 3, 4, 5]
                      box: large_straight
                  - name: South
                    turns:
                    - dice: [6, 6, 6, 1, 2]
                      box: sixes
              by_points:
                summary: Turns given by their points, the last of them an extra Yahtzee
                value:
                  ruleset: yahtzee
                  players:
                  - name: North
                    turns:
                    - box: fives
                      points: 15
                    - box: yahtzee
                      points: 50
                    - box: full_house
                      points: 25
                      extra_yahtzee: true
              lost_die:
                summary: A kept die that is gone from the next throw
                value:
                  ruleset: yahtzee
                  players:
                  - name: North
                    turns:
                    - throws:
                      - dice: [2, 3, 4, 6, 6]
                        keep: [6, 6]
                      - dice: [2, 3, 4, 5, 6]
                      box: large_straight
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standings'
              examples:
                two_players:
                  summary: One turn each, in the long form and the short
                  value:
                    ruleset: yahtzee
                    finished: false
                    players:
                    - name: North
                      rank: 1
                      card:
                        boxes:
                          large_straight: 40
                        yahtzee_bonus_count: 0
                      totals:
                        upper: 0
                        upper_bonus: 0
                        lower: 40
                        yahtzee_bonus: 0
                        total: 40
                    - name: South
                      rank: 2
                      card:
                        boxes:
                          sixes: 18
                        yahtzee_bonus_count: 0
                      totals:
                        upper: 18
                        upper_bonus: 0
                        lower: 0
                        yahtzee_bonus: 0
                        total: 18
                by_points:
                  summary: Turns given by their points, the last of them an extra Yahtzee
                  value:
                    ruleset: yahtzee
                    finished: false
                    players:
                    - name: North
                      rank: 1
                      card:
                        boxes:
                          fives: 15
                          full_house: 25
                          yahtzee: 50
                        yahtzee_bonus_count: 1
                      totals:
                        upper: 15
                        upper_bonus: 0
                        lower: 75
                        yahtzee_bonus: 100
                        total: 190
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only ruleset, players and rules.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only ruleset, players and rules.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: |-
            - `unknown-ruleset`: No ruleset has this id.
            - `invalid-rules`: The `rules` fit the schema, but they do not describe a game that can be played.
            - `unknown-box`: The ruleset has no box with this id.
            - `game-over`: Dice were played after the game had ended.
            - `illegal-keep`: The kept dice are not in both their throw and the next one, or a log has a keep missing or one too many.
            - `box-filled`: The box already holds a score. A zero fills a box too.
            - `box-order`: The order of the boxes puts another one first, or an announcement rules this one out.
            - `joker-rule`: The forced joker sends this extra Yahtzee to another box.
            - `impossible-card`: No game leads to this card. For example, no hand gives one of its scores, a forced order has a gap, or a bonus was not earned.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              examples:
                lost_die:
                  summary: A kept die that is gone from the next throw
                  value:
                    type: /problems/illegal-keep
                    title: Illegal keep
                    status: 422
                    detail: Kept 6 6, but the next throw shows 2 3 4 5 6. A throw lists all five dice,
                      the kept ones included.
                    errors:
                    - pointer: '#/players/0/turns/0/throws/0/keep'
                      detail: Kept 6 6, but the next throw shows 2 3 4 5 6. A throw lists all five dice,
                        the kept ones included.
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/scorecards/play:
    post:
      tags: [Scorecards]
      operationId: play_game
      summary: Play a whole game, one action at a time
      description: |-
        The service stores nothing. Keep the reply's `actions`, and send them again with one more. The service replays them, moves for any bots, and returns the cards and the turn in progress.

        With a `seed`, turn t of player p, both counted from 1, is dealt from the first 15 seeded dice of the text `seed/p/t`. Anyone who knows the seed can foresee the dice, so keep it secret.
      requestBody:
        description: At most 1,024 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayRequest'
            examples:
              seeded:
                summary: A seeded game against a bot, after one keep
                value:
                  ruleset: yahtzee
                  players:
                  - name: North
                  - name: South
                    bot: perfect
                  seed: lucky
                  actions:
                  - keep: [6, 6]
                  include: [advice, win]
              bot_first:
                summary: A bot that moves first
                value:
                  ruleset: yacht
                  players:
                  - name: North
                    bot: medium
                  - name: South
                  seed: lucky
              own_dice:
                summary: The caller throws the dice
                value:
                  ruleset: yacht
                  players:
                  - name: North
                  - name: South
                  actions:
                  - dice: [2, 3, 4, 5, 5]
                  - keep: [2, 3, 4, 5]
                    dice: [2, 3, 4, 5, 6]
                  - box: big_straight
                  - dice: [1, 4, 4, 4, 6]
                    box: fours
              fourth_throw:
                summary: A keep with no reroll left
                value:
                  ruleset: yacht
                  players:
                  - name: North
                  seed: lucky
                  actions:
                  - keep: [6, 6]
                  - keep: [6, 6]
                  - keep: [6, 6]
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameState'
              examples:
                seeded:
                  summary: A seeded game against a bot, after one keep
                  value:
                    ruleset: yahtzee
                    finished: false
                    actions:
                    - keep: [6, 6]
                    turn:
                      player: 0
                      number: 1
                      dice: [3, 5, 5, 6, 6]
                      rerolls_left: 1
                      options:
                      - box: ones
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: twos
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: threes
                        points: 3
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: fours
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: fives
                        points: 10
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: sixes
                        points: 12
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: three_of_a_kind
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: four_of_a_kind
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: full_house
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: small_straight
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: large_straight
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: yahtzee
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: chance
                        points: 25
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      advice:
                      - action: reroll
                        keep: [6, 6]
                        reroll: [1, 2, 3]
                        expected_total: 247.7767
                        loss: 0.0
                      - action: reroll
                        keep: [5, 5, 6, 6]
                        reroll: [1]
                        expected_total: 247.6165
                        loss: 0.1602
                      - action: reroll
                        keep: [5, 5]
                        reroll: [1, 4, 5]
                        expected_total: 247.1571
                        loss: 0.6196
                    players:
                    - name: North
                      rank: 1
                      card:
                        boxes: {}
                        yahtzee_bonus_count: 0
                      totals:
                        upper: 0
                        upper_bonus: 0
                        lower: 0
                        yahtzee_bonus: 0
                        total: 0
                      turns: []
                      next_bonus:
                        threshold: 63
                        points: 35
                        missing: 63
                        reachable: true
                      win: 0.4624
                    - name: South
                      rank: 1
                      card:
                        boxes: {}
                        yahtzee_bonus_count: 0
                      totals:
                        upper: 0
                        upper_bonus: 0
                        lower: 0
                        yahtzee_bonus: 0
                        total: 0
                      turns: []
                      next_bonus:
                        threshold: 63
                        points: 35
                        missing: 63
                        reachable: true
                      win: 0.5376
                    boxes:
                    - id: ones
                      name: Ones
                      section: upper
                      scores: [0, 1, 2, 3, 4, 5]
                    - id: twos
                      name: Twos
                      section: upper
                      scores: [0, 2, 4, 6, 8, 10]
                    - id: threes
                      name: Threes
                      section: upper
                      scores: [0, 3, 6, 9, 12, 15]
                    - id: fours
                      name: Fours
                      section: upper
                      scores: [0, 4, 8, 12, 16, 20]
                    - id: fives
                      name: Fives
                      section: upper
                      scores: [0, 5, 10, 15, 20, 25]
                    - id: sixes
                      name: Sixes
                      section: upper
                      scores: [0, 6, 12, 18, 24, 30]
                    - id: three_of_a_kind
                      name: Three of a kind
                      section: lower
                      scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                        24, 25, 26, 27, 28, 29, 30]
                    - id: four_of_a_kind
                      name: Four of a kind
                      section: lower
                      scores: [0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                        24, 25, 26, 27, 28, 29, 30]
                    - id: full_house
                      name: Full house
                      section: lower
                      scores: [0, 25]
                    - id: small_straight
                      name: Small straight
                      section: lower
                      scores: [0, 30]
                    - id: large_straight
                      name: Large straight
                      section: lower
                      scores: [0, 40]
                    - id: yahtzee
                      name: Yahtzee
                      section: lower
                      scores: [0, 50]
                    - id: chance
                      name: Chance
                      section: lower
                      scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                        24, 25, 26, 27, 28, 29, 30]
                    upper_bonus:
                      threshold: 63
                      points: 35
                    extra_yahtzee:
                      box: yahtzee
                      bonus: 100
                      joker: forced
                      after_zero: true
                      most_bonuses: 0
                      bonus_after_zero: false
                      bonus_needs_points: false
                    estimated: true
                bot_first:
                  summary: A bot that moves first
                  value:
                    ruleset: yacht
                    finished: false
                    actions:
                    - keep: [6, 6]
                    - keep: [5, 5, 6, 6]
                    - box: full_house
                    turn:
                      player: 1
                      number: 1
                      dice: [4, 5, 5, 5, 5]
                      rerolls_left: 2
                      options:
                      - box: ones
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: twos
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: threes
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: fours
                        points: 4
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: fives
                        points: 20
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: sixes
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: full_house
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: four_of_a_kind
                        points: 20
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: little_straight
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: big_straight
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: choice
                        points: 24
                        upper_bonus: 0
                        yahtzee_bonus: 0
                      - box: yacht
                        points: 0
                        upper_bonus: 0
                        yahtzee_bonus: 0
                    players:
                    - name: North
                      rank: 1
                      card:
                        boxes:
                          full_house: 28
                        yahtzee_bonus_count: 0
                      totals:
                        upper: 0
                        upper_bonus: 0
                        lower: 28
                        yahtzee_bonus: 0
                        total: 28
                      turns:
                      - throws:
                        - dice: [3, 3, 4, 6, 6]
                          keep: [6, 6]
                        - dice: [3, 5, 5, 6, 6]
                          keep: [5, 5, 6, 6]
                        - dice: [5, 5, 6, 6, 6]
                        box: full_house
                      next_bonus: null
                    - name: South
                      rank: 2
                      card:
                        boxes: {}
                        yahtzee_bonus_count: 0
                      totals:
                        upper: 0
                        upper_bonus: 0
                        lower: 0
                        yahtzee_bonus: 0
                        total: 0
                      turns: []
                      next_bonus: null
                    boxes:
                    - id: ones
                      name: Ones
                      section: upper
                      scores: [0, 1, 2, 3, 4, 5]
                    - id: twos
                      name: Twos
                      section: upper
                      scores: [0, 2, 4, 6, 8, 10]
                    - id: threes
                      name: Threes
                      section: upper
                      scores: [0, 3, 6, 9, 12, 15]
                    - id: fours
                      name: Fours
                      section: upper
                      scores: [0, 4, 8, 12, 16, 20]
                    - id: fives
                      name: Fives
                      section: upper
                      scores: [0, 5, 10, 15, 20, 25]
                    - id: sixes
                      name: Sixes
                      section: upper
                      scores: [0, 6, 12, 18, 24, 30]
                    - id: full_house
                      name: Full house
                      section: lower
                      scores: [0, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26,
                        27, 28]
                    - id: four_of_a_kind
                      name: Four of a kind
                      section: lower
                      scores: [0, 4, 8, 12, 16, 20, 24]
                    - id: little_straight
                      name: Little straight
                      section: lower
                      scores: [0, 30]
                    - id: big_straight
                      name: Big straight
                      section: lower
                      scores: [0, 30]
                    - id: choice
                      name: Choice
                      section: lower
                      scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                        24, 25, 26, 27, 28, 29, 30]
                    - id: yacht
                      name: Yacht
                      section: lower
                      scores: [0, 50]
                    upper_bonus: null
                    extra_yahtzee:
                      bonus: 0
                      joker: none
                      after_zero: true
                      most_bonuses: 0
                      bonus_after_zero: false
                      bonus_needs_points: false
                own_dice:
                  summary: The caller throws the dice
                  value:
                    ruleset: yacht
                    finished: false
                    actions:
                    - dice: [2, 3, 4, 5, 5]
                    - keep: [2, 3, 4, 5]
                      dice: [2, 3, 4, 5, 6]
                    - box: big_straight
                    - dice: [1, 4, 4, 4, 6]
                      box: fours
                    turn:
                      player: 0
                      number: 2
                      dice: null
                      rerolls_left: 2
                      options: []
                    players:
                    - name: North
                      rank: 1
                      card:
                        boxes:
                          big_straight: 30
                        yahtzee_bonus_count: 0
                      totals:
                        upper: 0
                        upper_bonus: 0
                        lower: 30
                        yahtzee_bonus: 0
                        total: 30
                      turns:
                      - throws:
                        - dice: [2, 3, 4, 5, 5]
                          keep: [2, 3, 4, 5]
                        - dice: [2, 3, 4, 5, 6]
                        box: big_straight
                      next_bonus: null
                    - name: South
                      rank: 2
                      card:
                        boxes:
                          fours: 12
                        yahtzee_bonus_count: 0
                      totals:
                        upper: 12
                        upper_bonus: 0
                        lower: 0
                        yahtzee_bonus: 0
                        total: 12
                      turns:
                      - dice: [1, 4, 4, 4, 6]
                        box: fours
                      next_bonus: null
                    boxes:
                    - id: ones
                      name: Ones
                      section: upper
                      scores: [0, 1, 2, 3, 4, 5]
                    - id: twos
                      name: Twos
                      section: upper
                      scores: [0, 2, 4, 6, 8, 10]
                    - id: threes
                      name: Threes
                      section: upper
                      scores: [0, 3, 6, 9, 12, 15]
                    - id: fours
                      name: Fours
                      section: upper
                      scores: [0, 4, 8, 12, 16, 20]
                    - id: fives
                      name: Fives
                      section: upper
                      scores: [0, 5, 10, 15, 20, 25]
                    - id: sixes
                      name: Sixes
                      section: upper
                      scores: [0, 6, 12, 18, 24, 30]
                    - id: full_house
                      name: Full house
                      section: lower
                      scores: [0, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26,
                        27, 28]
                    - id: four_of_a_kind
                      name: Four of a kind
                      section: lower
                      scores: [0, 4, 8, 12, 16, 20, 24]
                    - id: little_straight
                      name: Little straight
                      section: lower
                      scores: [0, 30]
                    - id: big_straight
                      name: Big straight
                      section: lower
                      scores: [0, 30]
                    - id: choice
                      name: Choice
                      section: lower
                      scores: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                        24, 25, 26, 27, 28, 29, 30]
                    - id: yacht
                      name: Yacht
                      section: lower
                      scores: [0, 50]
                    upper_bonus: null
                    extra_yahtzee:
                      bonus: 0
                      joker: none
                      after_zero: true
                      most_bonuses: 0
                      bonus_after_zero: false
                      bonus_needs_points: false
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only ruleset, players, seed, actions, include,
                  goal, rules and solve.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only ruleset, players, seed, actions, include,
                    goal, rules and solve.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: |-
            - `unknown-ruleset`: No ruleset has this id.
            - `invalid-rules`: The `rules` fit the schema, but they do not describe a game that can be played.
            - `unknown-box`: The ruleset has no box with this id.
            - `game-over`: Dice were played after the game had ended.
            - `illegal-keep`: The kept dice are not in both their throw and the next one, or a log has a keep missing or one too many.
            - `box-filled`: The box already holds a score. A zero fills a box too.
            - `box-order`: The order of the boxes puts another one first, or an announcement rules this one out.
            - `joker-rule`: The forced joker sends this extra Yahtzee to another box.
            - `impossible-card`: No game leads to this card. For example, no hand gives one of its scores, a forced order has a gap, or a bonus was not earned.
            - `illegal-action`: An action cannot come next in the game, or the players did not take their turns in order.
            - `rules-not-solved`: These rules have columns or a difference, and cannot be solved. Or they have no solved table and may not be solved, or their scores are too high for probabilities.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              examples:
                fourth_throw:
                  summary: A keep with no reroll left
                  value:
                    type: /problems/illegal-action
                    title: Illegal action
                    status: 422
                    detail: 'No reroll is left: a turn has 3 throws. The dice are 2 6 6 6 6, and next
                      comes a "box": ones, twos, threes, fours, fives, sixes, full_house, four_of_a_kind,
                      little_straight, big_straight, choice or yacht.'
                    errors:
                    - pointer: '#/actions/2/keep'
                      detail: 'No reroll is left: a turn has 3 throws. The dice are 2 6 6 6 6, and next
                        comes a "box": ones, twos, threes, fours, fives, sixes, full_house, four_of_a_kind,
                        little_straight, big_straight, choice or yacht.'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/scorecards/odds:
    post:
      tags: [Coach]
      operationId: list_odds
      summary: Give the probability of scoring in each box
      description: For each box, this is the exact probability of scoring more than 0 in it this turn
        when playing for that box alone, and a keep that attains it. There is no card, so jokers do not
        apply and every `needs` is taken as met.
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OddsRequest'
            examples:
              open_straight:
                summary: A run of four, with two rerolls left
                value:
                  ruleset: yahtzee
                  dice: [2, 3, 4, 5, 5]
                  rerolls_left: 2
              no_game:
                summary: Rules that make no game
                value:
                  ruleset: yahtzee
                  rules:
                    order: forced
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Odds'
              examples:
                open_straight:
                  summary: A run of four, with two rerolls left
                  value:
                    ruleset: yahtzee
                    dice: [2, 3, 4, 5, 5]
                    boxes:
                    - box: ones
                      probability:
                        value: 0.8384944171101543
                        exact: 50700551/60466176
                      keep: []
                      reroll: [1, 2, 3, 4, 5]
                    - box: twos
                      probability:
                        value: 1.0
                        exact: 1/1
                      keep: [2, 3, 4, 5, 5]
                      reroll: []
                    - box: threes
                      probability:
                        value: 1.0
                        exact: 1/1
                      keep: [2, 3, 4, 5, 5]
                      reroll: []
                    - box: fours
                      probability:
                        value: 1.0
                        exact: 1/1
                      keep: [2, 3, 4, 5, 5]
                      reroll: []
                    - box: fives
                      probability:
                        value: 1.0
                        exact: 1/1
                      keep: [2, 3, 4, 5, 5]
                      reroll: []
                    - box: sixes
                      probability:
                        value: 0.8384944171101543
                        exact: 50700551/60466176
                      keep: []
                      reroll: [1, 2, 3, 4, 5]
                    - box: three_of_a_kind
                      probability:
                        value: 0.691358024691358
                        exact: 56/81
                      keep: [5, 5]
                      reroll: [1, 2, 3]
                    - box: four_of_a_kind
                      probability:
                        value: 0.22839506172839505
                        exact: 37/162
                      keep: [5, 5]
                      reroll: [1, 2, 3]
                    - box: full_house
                      probability:
                        value: 0.2694187242798354
                        exact: 2095/7776
                      keep: [5, 5]
                      reroll: [1, 2, 3]
                    - box: small_straight
                      probability:
                        value: 1.0
                        exact: 1/1
                      keep: [2, 3, 4, 5, 5]
                      reroll: []
                    - box: large_straight
                      probability:
                        value: 0.5555555555555556
                        exact: 5/9
                      keep: [2, 3, 4, 5]
                      reroll: [5]
                    - box: yahtzee
                      probability:
                        value: 0.029063786008230452
                        exact: 113/3888
                      keep: [5, 5]
                      reroll: [1, 2, 3]
                    - box: chance
                      probability:
                        value: 1.0
                        exact: 1/1
                      keep: [2, 3, 4, 5, 5]
                      reroll: []
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only ruleset, dice, rerolls_left and rules.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only ruleset, dice, rerolls_left and rules.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: |-
            - `unknown-ruleset`: No ruleset has this id.
            - `invalid-rules`: The `rules` fit the schema, but they do not describe a game that can be played.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              examples:
                no_game:
                  summary: Rules that make no game
                  value:
                    type: /problems/invalid-rules
                    title: Invalid rules
                    status: 422
                    detail: A forced joker cannot go with a forced order, since each would name the box.
                      Set extra_yahtzee's "joker" to "free", "wild" or "none".
                    errors:
                    - pointer: '#/rules/order'
                      detail: A forced joker cannot go with a forced order, since each would name the
                        box. Set extra_yahtzee's "joker" to "free", "wild" or "none".
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/scorecards/advice:
    post:
      tags: [Coach]
      operationId: advise_move
      summary: Rank every legal choice
      description: |-
        Each legal box and, while a reroll is left, each distinct keep of fewer than five dice, by expected final score to four decimals. In a tie, boxes come first, in card order; then more dice kept; then the higher keep.

        With a `target` or `opponents`, the probability of meeting that goal comes before all of those. A shared win counts by its share.
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdviceRequest'
            examples:
              late:
                summary: Two boxes left, and the bonus in reach
                value:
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
              start:
                summary: Before the game's first throw
                value:
                  ruleset: yatzy
                  card: {}
              target:
                summary: The last turn, with 252 to reach
                value:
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
              opponent:
                summary: The last turn, against a finished card
                value:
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
              unsolved:
                summary: Rules that have no table, without `solve`
                value:
                  ruleset: yahtzee
                  card: {}
                  rules:
                    upper_bonus:
                      points: 37
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Advice'
              examples:
                late:
                  summary: Two boxes left, and the bonus in reach
                  value:
                    ruleset: yahtzee
                    dice: [2, 6, 6, 6, 6]
                    expected_total: 215.6127
                    choices:
                    - action: reroll
                      keep: [6, 6, 6, 6]
                      reroll: [1]
                      expected_total: 215.6127
                      loss: 0.0
                    - action: score
                      box: sixes
                      points: 24
                      expected_total: 214.6127
                      loss: 1.0
                    - action: reroll
                      keep: [6, 6, 6]
                      reroll: [1, 5]
                      expected_total: 210.6127
                      loss: 5.0
                    - action: reroll
                      keep: [2, 6, 6, 6]
                      reroll: [5]
                      expected_total: 209.6127
                      loss: 6.0
                    - action: reroll
                      keep: [6, 6]
                      reroll: [1, 4, 5]
                      expected_total: 186.7736
                      loss: 28.8391
                    - action: reroll
                      keep: [2, 6, 6]
                      reroll: [4, 5]
                      expected_total: 182.0057
                      loss: 33.607
                    - action: reroll
                      keep: [6]
                      reroll: [1, 3, 4, 5]
                      expected_total: 175.9882
                      loss: 39.6245
                    - action: reroll
                      keep: [2, 6]
                      reroll: [3, 4, 5]
                      expected_total: 174.0534
                      loss: 41.5593
                    - action: reroll
                      keep: []
                      reroll: [1, 2, 3, 4, 5]
                      expected_total: 172.7082
                      loss: 42.9045
                    - action: reroll
                      keep: [2]
                      reroll: [2, 3, 4, 5]
                      expected_total: 172.2003
                      loss: 43.4124
                    - action: score
                      box: large_straight
                      points: 0
                      expected_total: 170.0586
                      loss: 45.5541
                start:
                  summary: Before the game's first throw
                  value:
                    ruleset: yatzy
                    dice: null
                    expected_total: 248.44
                    choices: []
                target:
                  summary: The last turn, with 252 to reach
                  value:
                    ruleset: yahtzee
                    dice: [4, 4, 4, 5, 5]
                    expected_total: 248.0
                    choices:
                    - action: reroll
                      keep: [5, 5]
                      reroll: [1, 2, 3]
                      expected_total: 246.963
                      loss: 1.037
                      probability: 0.0509
                    - action: reroll
                      keep: [4, 4, 4]
                      reroll: [4, 5]
                      expected_total: 247.7778
                      loss: 0.2222
                      probability: 0.0278
                    - action: reroll
                      keep: [4, 5, 5]
                      reroll: [2, 3]
                      expected_total: 247.0
                      loss: 1.0
                      probability: 0.0278
                    - action: reroll
                      keep: [5]
                      reroll: [1, 2, 3, 5]
                      expected_total: 245.0772
                      loss: 2.9228
                      probability: 0.0278
                    - action: reroll
                      keep: [4, 5]
                      reroll: [2, 3, 5]
                      expected_total: 245.5
                      loss: 2.5
                      probability: 0.0185
                    - action: reroll
                      keep: []
                      reroll: [1, 2, 3, 4, 5]
                      expected_total: 243.5772
                      loss: 4.4228
                      probability: 0.0168
                    - action: reroll
                      keep: [4]
                      reroll: [2, 3, 4, 5]
                      expected_total: 244.0772
                      loss: 3.9228
                      probability: 0.0123
                    - action: reroll
                      keep: [4, 4]
                      reroll: [3, 4, 5]
                      expected_total: 244.963
                      loss: 3.037
                      probability: 0.0093
                    - action: score
                      box: chance
                      points: 22
                      expected_total: 248.0
                      loss: 0.0
                      probability: 0.0
                    - action: reroll
                      keep: [4, 4, 5, 5]
                      reroll: [3]
                      expected_total: 247.5
                      loss: 0.5
                      probability: 0.0
                    - action: reroll
                      keep: [4, 4, 4, 5]
                      reroll: [5]
                      expected_total: 246.5
                      loss: 1.5
                      probability: 0.0
                    - action: reroll
                      keep: [4, 4, 5]
                      reroll: [3, 5]
                      expected_total: 246.0
                      loss: 2.0
                      probability: 0.0
                    probability: 0.0509
                    estimated: false
                opponent:
                  summary: The last turn, against a finished card
                  value:
                    ruleset: yahtzee
                    dice: null
                    expected_total: 251.6118
                    choices: []
                    probability: 0.4695
                    estimated: false
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only ruleset, dice, rerolls_left, card, rules,
                  target, opponents and solve.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only ruleset, dice, rerolls_left, card, rules,
                    target, opponents and solve.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: |-
            - `unknown-ruleset`: No ruleset has this id.
            - `invalid-rules`: The `rules` fit the schema, but they do not describe a game that can be played.
            - `unknown-box`: The ruleset has no box with this id.
            - `impossible-card`: No game leads to this card. For example, no hand gives one of its scores, a forced order has a gap, or a bonus was not earned.
            - `game-over`: Dice were played after the game had ended.
            - `rules-not-solved`: These rules have columns or a difference, and cannot be solved. Or they have no solved table and may not be solved, or their scores are too high for probabilities.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              examples:
                unsolved:
                  summary: Rules that have no table, without `solve`
                  value:
                    type: /problems/rules-not-solved
                    title: Rules not solved
                    status: 422
                    detail: 'No ruleset of this service plays by these rules, so it has no table for them.
                      Add "solve": true to have them solved. Or the operator can save the rules, with
                      extends = "yahtzee", as a file DIR/NAME.toml, and start the service with --rulesets
                      DIR.'
                    errors:
                    - pointer: '#/rules'
                      detail: 'No ruleset of this service plays by these rules, so it has no table for
                        them. Add "solve": true to have them solved. Or the operator can save the rules,
                        with extends = "yahtzee", as a file DIR/NAME.toml, and start the service with
                        --rulesets DIR.'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/scorecards/forecasts:
    post:
      tags: [Coach]
      operationId: forecast_cards
      summary: Forecast the final totals
      description: For each card, the probability of every final total and of finishing first, if all
        are played for expected score from here. Probabilities have four decimals.
      requestBody:
        description: At most 64 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ForecastRequest'
            examples:
              last_turn:
                summary: One box to go, against a finished card
                value:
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
              impossible:
                summary: A score that no hand gives
                value:
                  ruleset: yacht
                  cards:
                  - {}
                  - boxes:
                      fours: 7
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Forecasts'
              examples:
                last_turn:
                  summary: One box to go, against a finished card
                  value:
                    ruleset: yacht
                    estimated: false
                    cards:
                    - expected_total: 11.1065
                      win: 0.5268
                      percentiles:
                        p1: 9
                        p5: 9
                        p25: 10
                        p50: 11
                        p75: 12
                        p95: 13
                        p99: 14
                      at_least: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.9351, 0.6988, 0.3548,
                        0.1044, 0.0133]
                    - expected_total: 11.0
                      win: 0.4732
                      percentiles:
                        p1: 11
                        p5: 11
                        p25: 11
                        p50: 11
                        p75: 11
                        p95: 11
                        p99: 11
                      at_least: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only ruleset, cards, rules and solve.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only ruleset, cards, rules and solve.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: |-
            - `unknown-ruleset`: No ruleset has this id.
            - `invalid-rules`: The `rules` fit the schema, but they do not describe a game that can be played.
            - `unknown-box`: The ruleset has no box with this id.
            - `impossible-card`: No game leads to this card. For example, no hand gives one of its scores, a forced order has a gap, or a bonus was not earned.
            - `rules-not-solved`: These rules have columns or a difference, and cannot be solved. Or they have no solved table and may not be solved, or their scores are too high for probabilities.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              examples:
                impossible:
                  summary: A score that no hand gives
                  value:
                    type: /problems/impossible-card
                    title: Impossible card
                    status: 422
                    detail: No hand scores 7 in fours. It can hold 0, 4, 8, 12, 16 or 20.
                    errors:
                    - pointer: '#/cards/1/boxes/fours'
                      detail: No hand scores 7 in fours. It can hold 0, 4, 8, 12, 16 or 20.
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
  /v1/scorecards/reviews:
    post:
      tags: [Coach]
      operationId: review_game
      summary: Review a played game
      description: |-
        There is one decision for each throw, with luck told apart from mistakes. A keep of all five dice is valued as a reroll used up. A turn given by its final `dice` is one decision, on the third throw. A turn given by its `points` has no decision, and all of it is `unknown`.

        With the goal `win`, the players are taken to have moved in the order of the request. Each decision is judged by the probability of winning, against the other cards as they then stood.
      requestBody:
        description: At most 1,024 KiB.
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
            examples:
              one_turn:
                summary: A turn played well
                value:
                  ruleset: yahtzee
                  players:
                  - name: North
                    turns:
                    - throws:
                      - dice: [2, 3, 4, 5, 5]
                        keep: [2, 3, 4, 5]
                      - dice: [1, 2, 3, 4, 5]
                      box: large_straight
              filled:
                summary: A box written twice
                value:
                  ruleset: yacht
                  players:
                  - name: North
                    turns:
                    - throws:
                      - dice: [1, 1, 2, 3, 4]
                      box: ones
                    - throws:
                      - dice: [1, 1, 1, 3, 4]
                      box: ones
              to_win:
                summary: Two turns, judged by the probability of winning
                value:
                  ruleset: yahtzee
                  players:
                  - name: North
                    turns:
                    - throws:
                      - dice: [1, 2, 3, 4, 5]
                      box: large_straight
                  - name: South
                    turns:
                    - dice: [2, 4, 4, 4, 6]
                      box: chance
                  goal: win
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
              examples:
                one_turn:
                  summary: A turn played well
                  value:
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
                        played:
                          action: reroll
                          keep: [2, 3, 4, 5]
                          reroll: [5]
                          expected_total: 254.8754
                          loss: 0.0
                        best:
                          action: reroll
                          keep: [2, 3, 4, 5]
                          reroll: [5]
                          expected_total: 254.8754
                          loss: 0.0
                      - turn: 1
                        throw: 2
                        dice: [1, 2, 3, 4, 5]
                        luck: 6.656
                        played:
                          action: score
                          box: large_straight
                          points: 40
                          expected_total: 261.5314
                          loss: 0.0
                        best:
                          action: score
                          box: large_straight
                          points: 40
                          expected_total: 261.5314
                          loss: 0.0
                to_win:
                  summary: Two turns, judged by the probability of winning
                  value:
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
                        played:
                          action: score
                          box: large_straight
                          points: 40
                          expected_total: 261.5314
                          loss: 0.0
                          probability: 0.546
                        best:
                          action: score
                          box: large_straight
                          points: 40
                          expected_total: 261.5314
                          loss: 0.0
                          probability: 0.546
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
                        played:
                          action: score
                          box: chance
                          points: 20
                          expected_total: 239.9583
                          loss: 9.4562
                          probability: 0.3627
                        best:
                          action: score
                          box: fours
                          points: 12
                          expected_total: 249.4145
                          loss: 0.0
                          probability: 0.4271
                        win_loss: 0.0644
                      win_loss: 0.0644
                    wins: [[0.5, 0.5], [0.546, 0.454], [0.6373, 0.3627]]
        '400':
          description: |-
            - `invalid-request`: A field or a query parameter is missing, unknown, repeated, null or out of range.
            - `malformed-json`: The body is empty, is cut short, is nested too deeply, or is not JSON at all.
            - `malformed-http`: The request line, a header or the framing of the body is not valid HTTP/1.1.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/invalid-request
                title: Invalid request
                status: 400
                detail: There is no field "typo" here, only ruleset, players, rules, goal and solve.
                errors:
                - pointer: '#/typo'
                  detail: There is no field "typo" here, only ruleset, players, rules, goal and solve.
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          description: |-
            - `unknown-ruleset`: No ruleset has this id.
            - `invalid-rules`: The `rules` fit the schema, but they do not describe a game that can be played.
            - `unknown-box`: The ruleset has no box with this id.
            - `game-over`: Dice were played after the game had ended.
            - `illegal-keep`: The kept dice are not in both their throw and the next one, or a log has a keep missing or one too many.
            - `box-filled`: The box already holds a score. A zero fills a box too.
            - `box-order`: The order of the boxes puts another one first, or an announcement rules this one out.
            - `joker-rule`: The forced joker sends this extra Yahtzee to another box.
            - `impossible-card`: No game leads to this card. For example, no hand gives one of its scores, a forced order has a gap, or a bonus was not earned.
            - `illegal-action`: An action cannot come next in the game, or the players did not take their turns in order.
            - `rules-not-solved`: These rules have columns or a difference, and cannot be solved. Or they have no solved table and may not be solved, or their scores are too high for probabilities.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              examples:
                filled:
                  summary: A box written twice
                  value:
                    type: /problems/box-filled
                    title: Box already filled
                    status: 422
                    detail: The box ones already holds 2. Write 1 1 1 3 4 in twos, threes, fours, fives,
                      sixes, full_house, four_of_a_kind, little_straight, big_straight, choice or yacht.
                    errors:
                    - pointer: '#/players/0/turns/1/box'
                      detail: The box ones already holds 2. Write 1 1 1 3 4 in twos, threes, fours, fives,
                        sixes, full_house, four_of_a_kind, little_straight, big_straight, choice or yacht.
                    legal_boxes: [twos, threes, fours, fives, sixes, full_house, four_of_a_kind, little_straight,
                      big_straight, choice, yacht]
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/Problem503'
        '504':
          $ref: '#/components/responses/Problem504'
  /healthz:
    get:
      tags: [Operations]
      operationId: check_health
      summary: Check that the service is up
      description: Answers as long as dice can be scored, even if a table for advice is missing.
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              examples:
                up:
                  summary: The service is up
                  value:
                    status: ok
                    version: 3.0.0
        '400':
          description: '- `malformed-http`: The request line, a header or the framing of the body is not
            valid HTTP/1.1.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/malformed-http
                title: Malformed HTTP
                status: 400
                detail: The request line, a header or the framing of the body is not valid HTTP/1.1.
                errors: []
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /metrics:
    get:
      tags: [Operations]
      operationId: get_metrics
      summary: Get the metrics
      description: Prometheus text for all the workers of this replica together.
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            text/plain:
              schema:
                type: string
              examples:
                excerpt:
                  summary: An excerpt
                  value: |
                    # HELP fivedice_requests_total Requests answered.
                    # TYPE fivedice_requests_total counter
        '400':
          description: '- `malformed-http`: The request line, a header or the framing of the body is not
            valid HTTP/1.1.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/malformed-http
                title: Malformed HTTP
                status: 400
                detail: The request line, a header or the framing of the body is not valid HTTP/1.1.
                errors: []
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /openapi.json:
    get:
      tags: [Operations]
      operationId: get_contract_json
      summary: Get this contract as JSON
      description: It is generated from the declarations that validate requests.
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
              examples:
                excerpt:
                  summary: An excerpt
                  value:
                    openapi: 3.1.0
        '400':
          description: '- `malformed-http`: The request line, a header or the framing of the body is not
            valid HTTP/1.1.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/malformed-http
                title: Malformed HTTP
                status: 400
                detail: The request line, a header or the framing of the body is not valid HTTP/1.1.
                errors: []
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /openapi.yaml:
    get:
      tags: [Operations]
      operationId: get_contract_yaml
      summary: Get this contract as YAML
      description: It is the repository's `openapi.yaml`, byte for byte.
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/yaml:
              schema:
                type: object
                additionalProperties: true
              examples:
                excerpt:
                  summary: An excerpt
                  value:
                    openapi: 3.1.0
        '400':
          description: '- `malformed-http`: The request line, a header or the framing of the body is not
            valid HTTP/1.1.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/malformed-http
                title: Malformed HTTP
                status: 400
                detail: The request line, a header or the framing of the body is not valid HTTP/1.1.
                errors: []
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
  /problems/{name}:
    get:
      tags: [Operations]
      operationId: explain_problem
      summary: Explain a problem type
      description: Gives the cause and the fix of the error that has this path as its `type`.
      parameters:
      - name: name
        in: path
        description: The last part of a problem's `type`.
        required: true
        schema:
          type: string
          description: The last part of a problem's `type`.
        examples:
          joker_rule:
            summary: The joker rule
            value: joker-rule
      responses:
        '200':
          description: OK.
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            text/plain:
              schema:
                type: string
              examples:
                joker_rule:
                  summary: The joker rule
                  value: |
                    Forbidden by the joker rule (422)
                    Cause: The forced joker sends this extra Yahtzee to another box.
                    Cure: Choose one of `legal_boxes`, or play `yahtzee_free_joker`.
        '400':
          description: '- `malformed-http`: The request line, a header or the framing of the body is not
            valid HTTP/1.1.'
          headers:
            X-Request-Id:
              $ref: '#/components/headers/RequestId'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/ProblemDetails'
              example:
                type: /problems/malformed-http
                title: Malformed HTTP
                status: 400
                detail: The request line, a header or the framing of the body is not valid HTTP/1.1.
                errors: []
        '404':
          $ref: '#/components/responses/Problem404'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '431':
          $ref: '#/components/responses/Problem431'
        '500':
          $ref: '#/components/responses/Problem500'
        '502':
          $ref: '#/components/responses/Problem502'
        '503':
          $ref: '#/components/responses/ProblemBusy'
        '504':
          $ref: '#/components/responses/Problem504'
components:
  headers:
    RequestId:
      description: The request's X-Request-Id if it fits, or else a new one.
      required: true
      schema:
        type: string
        pattern: ^[A-Za-z0-9._-]{1,128}$
    RetryAfter:
      description: The seconds to wait before sending the request again.
      schema:
        type: integer
        minimum: 0
  responses:
    Problem404:
      description: '- `not-found`: No route has this path.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
          example:
            type: /problems/not-found
            title: Not found
            status: 404
            detail: No route has this path.
            errors: []
    Problem413:
      description: '- `too-large`: The body (413), the URL (414) or the headers (431) are over their size
        limit.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
          example:
            type: /problems/too-large
            title: Too large
            status: 413
            detail: The body (413), the URL (414) or the headers (431) are over their size limit.
            errors: []
    Problem414:
      description: '- `too-large`: The body (413), the URL (414) or the headers (431) are over their size
        limit.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
          example:
            type: /problems/too-large
            title: Too large
            status: 414
            detail: The body (413), the URL (414) or the headers (431) are over their size limit.
            errors: []
    Problem415:
      description: '- `unsupported-media-type`: The body is compressed, or it has a media type that the
        route does not read.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
          example:
            type: /problems/unsupported-media-type
            title: Unsupported media type
            status: 415
            detail: The body is compressed, or it has a media type that the route does not read.
            errors: []
    Problem429:
      description: '- `rate-limited`: This address has sent more requests than the proxy allows.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
        Retry-After:
          $ref: '#/components/headers/RetryAfter'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
          example:
            type: /problems/rate-limited
            title: Rate limited
            status: 429
            detail: This address has sent more requests than the proxy allows.
            errors: []
    Problem431:
      description: '- `too-large`: The body (413), the URL (414) or the headers (431) are over their size
        limit.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
          example:
            type: /problems/too-large
            title: Too large
            status: 431
            detail: The body (413), the URL (414) or the headers (431) are over their size limit.
            errors: []
    Problem500:
      description: '- `internal-error`: The service has a bug. Nothing is wrong with the request.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
          example:
            type: /problems/internal-error
            title: Internal error
            status: 500
            detail: The service has a bug. Nothing is wrong with the request.
            errors: []
    Problem502:
      description: '- `unavailable`: The proxy got no answer from any replica of the service.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
          example:
            type: /problems/unavailable
            title: Unavailable
            status: 502
            detail: The proxy got no answer from any replica of the service.
            errors: []
    Problem503:
      description: |-
        - `tables-unavailable`: A solved table that this request needs is still being built, or its build failed or would not fit in memory. Scoring still works.
        - `busy`: A long request waited too long for its turn, the worker has no room for a body this large, or too many tables are waiting to be built.
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
        Retry-After:
          $ref: '#/components/headers/RetryAfter'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
          example:
            type: /problems/tables-unavailable
            title: Tables unavailable
            status: 503
            detail: A solved table that this request needs is still being built, or its build failed or
              would not fit in memory. Scoring still works.
            errors: []
    Problem504:
      description: '- `unavailable`: The proxy got no answer from any replica of the service.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
          example:
            type: /problems/unavailable
            title: Unavailable
            status: 504
            detail: The proxy got no answer from any replica of the service.
            errors: []
    ProblemBusy:
      description: '- `busy`: A long request waited too long for its turn, the worker has no room for
        a body this large, or too many tables are waiting to be built.'
      headers:
        X-Request-Id:
          $ref: '#/components/headers/RequestId'
        Retry-After:
          $ref: '#/components/headers/RetryAfter'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
          example:
            type: /problems/busy
            title: Busy
            status: 503
            detail: A long request waited too long for its turn, the worker has no room for a body this
              large, or too many tables are waiting to be built.
            errors: []
  schemas:
    Action:
      type: object
      properties:
        keep:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          maxItems: 5
          description: A keep is a list of up to five faces. The other dice are rerolled.
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: A hand is a list of five dice. Any order.
        box:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
        points:
          type: integer
          minimum: 0
          description: Points are a whole number, 0 or more. They leave out any bonus.
        extra_yahtzee:
          type: boolean
          description: This is true or false. Beside `points`, true says that the dice were five alike
            after the Yahtzee box was filled, so that the bonus and the joker rule apply.
        announce:
          type: string
          description: An announcement is the id of a box, such as "announced.yamb". It goes with the
            first `keep` of a turn, which must then end in that box.
      title: Action
      description: |-
        One step of a game.

        With a seed, it is a `keep` or a `box`. Without one, it is the `dice` of a first throw, a `keep`
        with the `dice` that followed, a `box`, or a whole turn as a `box` with its final `dice` or its
        `points`.
      additionalProperties: false
    Advice:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        dice:
          anyOf:
          - type: array
            items:
              type: integer
              maximum: 6
              minimum: 1
              description: A die shows 1 to 6.
            minItems: 5
            maxItems: 5
            description: The dice, ascending.
          - type: 'null'
        expected_total:
          type: number
          description: The expected final score, with best play afterwards.
        choices:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/ScoreChoice'
            - $ref: '#/components/schemas/RerollChoice'
            discriminator:
              propertyName: action
              mapping:
                score: '#/components/schemas/ScoreChoice'
                reroll: '#/components/schemas/RerollChoice'
          description: Best first.
        probability:
          type: number
          maximum: 1
          minimum: 0
          description: 'With a goal: the probability of meeting it.'
        estimated:
          type: boolean
          description: 'False if the probabilities are exact: no card has over five boxes open.'
      required: [ruleset, dice, expected_total, choices]
      title: Advice
      description: What a position is worth, and every legal choice in it.
    AdviceRequest:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: A hand is a list of five dice. Any order.
        rerolls_left:
          type: integer
          maximum: 2
          minimum: 0
          description: The number of rerolls left is 0, 1 or 2.
        card:
          $ref: '#/components/schemas/Card'
        rules:
          $ref: '#/components/schemas/Rules'
        target:
          type: integer
          maximum: 100000
          minimum: 0
          description: A target is a final total from 0 to 100,000. The goal is to reach it.
        opponents:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          minItems: 1
          maxItems: 7
          description: The opponents are a list of 1 to 7 cards. The goal is to finish ahead of them.
            They are between turns, and are taken to play for expected score.
        solve:
          type: boolean
          description: This is true or false. If true, `rules` that play like no ruleset of the service
            are solved, provided that they have at most 1,000,000 states. That takes some seconds the
            first time.
      required: [ruleset, card]
      title: AdviceRequest
      description: Without `dice` and `rerolls_left`, the reply has no choices. A goal is optional.
      additionalProperties: false
      dependentRequired:
        dice: [rerolls_left]
        rerolls_left: [dice]
      not:
        required: [target, opponents]
    AlternativeDefinition:
      type: object
      properties:
        throw:
          type: integer
          description: It applies only after at most this many throws.
        fits:
          type: array
          items:
            type: string
        points:
          type: integer
        adds:
          type: string
          description: '`nothing`, `all` or `matched`.'
        times:
          type: integer
      title: AlternativeDefinition
      description: A further way to score in a lower box. Whatever is left out is taken from the box.
    AlternativeRules:
      type: object
      properties:
        throw:
          type: integer
          maximum: 2
          minimum: 1
          description: The throw is 1 or 2. This way then applies only to a hand that is written after
            at most that many throws.
        fits:
          type: array
          items:
            type: string
            pattern: ^([1-6?-]{5}|[a-e?-]{5})$
            description: 'A shape is five symbols, such as "aaa??" or "1234?": ? and - with either the
              digits 1 to 6 or the letters a to e. A digit is that face. The same letter is the same face,
              and different letters are different faces. Those dice are matched. ? is any die, and - is
              one that shows no matched face.'
          minItems: 1
          maxItems: 32
          description: A box fits a list of 1 to 32 shapes. A hand that fits none scores 0.
        points:
          type: integer
          maximum: 1000
          minimum: 0
          description: Points are a whole number, 0 to 1,000.
        adds:
          enum: [nothing, all, matched]
          type: string
          description: A box adds "nothing", "all" or "matched". Those dice go on its points.
        times:
          type: integer
          maximum: 10
          minimum: 1
          description: The multiplier is a whole number, 1 to 10. It applies to the dice that `adds` names,
            and not to `points`.
      title: AlternativeRules
      description: A further way to score in a lower box. Whatever is left out is taken from the box.
      additionalProperties: false
    Batch:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Verdict'
          description: In the order of the request.
      required: [results]
      title: Batch
      description: The verdict on each hand of a batch.
    BatchRequest:
      type: object
      properties:
        hands:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 6
              minimum: 1
              description: A die shows 1 to 6.
            minItems: 5
            maxItems: 5
            description: A hand is a list of five dice. Any order.
          maxItems: 10000
          description: A batch is a list of up to 10,000 hands.
      required: [hands]
      title: BatchRequest
      description: Many hands to name and score.
      additionalProperties: false
    BonusStep:
      type: object
      properties:
        threshold:
          type: integer
        points:
          type: integer
      required: [threshold, points]
      title: BonusStep
      description: A higher upper total, and the whole upper bonus of a card that reaches it.
    BonusStepRules:
      type: object
      properties:
        threshold:
          type: integer
          maximum: 105
          minimum: 1
          description: The threshold is an upper total from 1 to 105.
        points:
          type: integer
          maximum: 1000
          minimum: 0
          description: Points are a whole number, 0 to 1,000.
      required: [threshold, points]
      title: BonusStepRules
      description: A higher upper total, and the whole upper bonus of a card that reaches it.
      additionalProperties: false
    Box:
      type: object
      properties:
        id:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
        name:
          type: string
        section:
          enum: [upper, lower]
          type: string
        scores:
          type: array
          items:
            type: integer
          description: Every score that it can hold, ascending.
        column:
          type: string
          description: The id of its column, if it has one.
      required: [id, name, section, scores]
      title: Box
      description: What is needed to draw a box on a card.
    BoxDefinition:
      type: object
      properties:
        id:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
        name:
          type: string
        face:
          type: integer
        fits:
          type: array
          items:
            type: string
        points:
          type: integer
        adds:
          type: string
          description: '`nothing`, `all` or `matched`.'
        times:
          type: integer
        also:
          type: array
          items:
            $ref: '#/components/schemas/AlternativeDefinition'
        needs:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
      required: [id, name]
      title: BoxDefinition
      description: |-
        An upper box has a `face`, and a lower one `fits`, `points` and `adds`.

        `times`, `also` and `needs` are left out where they have their defaults.
    BoxOdds:
      type: object
      properties:
        box:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
        probability:
          $ref: '#/components/schemas/Exact'
        keep:
          anyOf:
          - type: array
            items:
              type: integer
              maximum: 6
              minimum: 1
              description: A die shows 1 to 6.
            maxItems: 5
            description: The faces to keep, ascending.
          - type: 'null'
        reroll:
          anyOf:
          - type: array
            items:
              type: integer
              maximum: 5
              minimum: 1
            maxItems: 5
            description: The positions to reroll, 1 to 5 on the ascending hand.
          - type: 'null'
      required: [box, probability, keep, reroll]
      title: BoxOdds
      description: The probability of scoring in one box and, if dice were given, how to play for it.
    BoxRules:
      type: object
      properties:
        id:
          type: string
          pattern: ^[a-z0-9_]{1,40}$
          description: An id is 1 to 40 lower-case letters, digits or underscores.
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: A name is a text of 1 to 100 characters.
        face:
          type: integer
          maximum: 6
          minimum: 1
          description: A face is 1 to 6. The box scores the sum of the dice that show it.
        fits:
          type: array
          items:
            type: string
            pattern: ^([1-6?-]{5}|[a-e?-]{5})$
            description: 'A shape is five symbols, such as "aaa??" or "1234?": ? and - with either the
              digits 1 to 6 or the letters a to e. A digit is that face. The same letter is the same face,
              and different letters are different faces. Those dice are matched. ? is any die, and - is
              one that shows no matched face.'
          minItems: 1
          maxItems: 32
          description: A box fits a list of 1 to 32 shapes. A hand that fits none scores 0.
        points:
          type: integer
          maximum: 1000
          minimum: 0
          description: Points are a whole number, 0 to 1,000.
        adds:
          enum: [nothing, all, matched]
          type: string
          description: A box adds "nothing", "all" or "matched". Those dice go on its points.
        times:
          type: integer
          maximum: 10
          minimum: 1
          description: The multiplier is a whole number, 1 to 10. It applies to the dice that `adds` names,
            and not to `points`.
        also:
          type: array
          items:
            $ref: '#/components/schemas/AlternativeRules'
          maxItems: 4
          description: The further ways to score are a list of up to 4. The best way that fits a hand
            counts. The list replaces an inherited one.
        needs:
          type: string
          pattern: ^[a-z0-9_]{0,40}$
          description: A box needs the id of another lower box, or "" for none. It scores 0 unless that
            box holds more than 0.
      required: [id]
      title: BoxRules
      description: An upper box has a `face`. A lower box has `fits`, and may have the keys after it.
      additionalProperties: false
    BunkoGame:
      type: object
      properties:
        seed:
          anyOf:
          - type: string
          - type: 'null'
          description: Replays the game; null with your own throws.
        scoring:
          enum: [sum, count]
          type: string
          description: The scoring is "sum" or "count". Three fours are then 12, or 3. A request without
            it means "sum".
        total:
          type: integer
        finished:
          type: boolean
        next_target:
          anyOf:
          - type: integer
            maximum: 6
            minimum: 1
            description: The target is a face from 1 to 6.
          - type: 'null'
        throws:
          type: array
          items:
            $ref: '#/components/schemas/BunkoThrow'
      required: [seed, scoring, total, finished, next_target, throws]
      title: BunkoGame
      description: A game, finished or not, with each of its throws.
    BunkoGameRequest:
      type: object
      properties:
        seed:
          type: string
          minLength: 1
          maxLength: 256
          description: A seed is a text of 1 to 256 characters.
        throws:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 6
              minimum: 1
              description: A die shows 1 to 6.
            minItems: 5
            maxItems: 5
            description: A hand is a list of five dice. Any order.
          maxItems: 500
          description: The throws are a list of up to 500 hands.
        scoring:
          enum: [sum, count]
          type: string
          description: The scoring is "sum" or "count". Three fours are then 12, or 3. A request without
            it means "sum".
      title: BunkoGameRequest
      description: 'Where a game''s dice come from: a `seed`, your `throws`, or with neither a fresh seed.'
      additionalProperties: false
      not:
        required: [seed, throws]
    BunkoHand:
      type: object
      properties:
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: The dice, ascending.
        target:
          type: integer
          maximum: 6
          minimum: 1
          description: The target is a face from 1 to 6.
        hand:
          type: string
          description: One of `five_of_a_kind`, `straight`, `small_straight`, `four_of_a_kind`, `full_house`,
            `three_of_a_kind`, `two_pair`, `pair` or `nothing`.
        name:
          type: string
        matches:
          type: integer
          description: How many dice show the target.
        match_points:
          type: integer
        bonus:
          type: integer
          description: The hand's bonus; 0 on a miss.
        points:
          type: integer
        scoring:
          enum: [sum, count]
          type: string
          description: The scoring is "sum" or "count". Three fours are then 12, or 3. A request without
            it means "sum".
      required: [dice, target, hand, name, matches, match_points, bonus, points, scoring]
      title: BunkoHand
      description: A scored throw.
    BunkoHandRequest:
      type: object
      properties:
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: A hand is a list of five dice. Any order.
        target:
          type: integer
          maximum: 6
          minimum: 1
          description: The target is a face from 1 to 6.
        scoring:
          enum: [sum, count]
          type: string
          description: The scoring is "sum" or "count". Three fours are then 12, or 3. A request without
            it means "sum".
      required: [dice, target]
      title: BunkoHandRequest
      description: One throw, and the face that it was thrown for.
      additionalProperties: false
    BunkoThrow:
      type: object
      properties:
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: The dice, ascending.
        target:
          type: integer
          maximum: 6
          minimum: 1
          description: The target is a face from 1 to 6.
        hand:
          type: string
          description: One of `five_of_a_kind`, `straight`, `small_straight`, `four_of_a_kind`, `full_house`,
            `three_of_a_kind`, `two_pair`, `pair` or `nothing`.
        name:
          type: string
        matches:
          type: integer
          description: How many dice show the target.
        match_points:
          type: integer
        bonus:
          type: integer
          description: The hand's bonus; 0 on a miss.
        points:
          type: integer
        total:
          type: integer
          description: The running total, this throw included.
      required: [dice, target, hand, name, matches, match_points, bonus, points, total]
      title: BunkoThrow
      description: A scored throw within a game.
    Card:
      type: object
      properties:
        boxes:
          type: object
          additionalProperties:
            anyOf:
            - type: integer
              minimum: 0
            - type: 'null'
            description: A score is a whole number, 0 or more. A box that holds null is open.
          description: 'The boxes are an object such as {"ones": 3}. Boxes left out are open.'
        yahtzee_bonus_count:
          type: integer
          minimum: 0
          description: The count of Yahtzee bonuses is a whole number, 0 or more. Left out, it is 0, or
            the sum of `column_bonus_counts`.
        column_bonus_counts:
          type: object
          additionalProperties:
            type: integer
            minimum: 0
            description: The count of Yahtzee bonuses is a whole number, 0 or more.
          description: 'The counts by column are an object such as {"triple": 1}. Only a card with columns
            has them, and a column that is left out has no Yahtzee bonus.'
      title: Card
      description: A scorecard, which has the same form in requests and replies. `{}` is an empty one.
      additionalProperties: false
    CardForecast:
      type: object
      properties:
        expected_total:
          type: number
          description: The expected final score, with best play afterwards.
        win:
          type: number
          maximum: 1
          minimum: 0
          description: The probability of finishing first. A tie counts by its share.
        percentiles:
          $ref: '#/components/schemas/Percentiles'
        at_least:
          type: array
          items:
            type: number
            maximum: 1
            minimum: 0
          description: Item t is the probability of t or more, until that rounds to 0.
      required: [expected_total, win, percentiles, at_least]
      title: CardForecast
      description: How one card will end.
    ColumnDefinition:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        order:
          type: string
          description: '`free`, `forced` from the top down, or `upward`.'
        times:
          type: integer
          description: It multiplies all that the column adds.
        first_throw:
          type: boolean
          description: Whether only a first throw scores.
        announced:
          type: boolean
          description: Whether a reroll must announce its box.
      required: [id, name, order, times, first_throw, announced]
      title: ColumnDefinition
      description: One column of the card, which has all the `boxes`.
    ColumnRules:
      type: object
      properties:
        id:
          type: string
          pattern: ^[a-z0-9_]{1,40}$
          description: An id is 1 to 40 lower-case letters, digits or underscores.
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: A name is a text of 1 to 100 characters.
        order:
          enum: [free, forced, upward]
          type: string
          description: The order of a column is "free", "forced" or "upward". If forced, it is filled
            from the top down. Left out, it is the ruleset's.
        times:
          type: integer
          maximum: 10
          minimum: 1
          description: The multiplier is a whole number, 1 to 10. It applies to all that the column adds
            to the total.
        first_throw:
          type: boolean
          description: This is true or false. If true, a hand that is written after a reroll scores 0
            and earns no bonus.
        announced:
          type: boolean
          description: This is true or false. If true, a box must be announced before the first reroll,
            and the turn must then end in it.
      required: [id]
      title: ColumnRules
      description: One column of the card. It is a whole card under the other rules, with its own bonuses.
      additionalProperties: false
    ColumnTotals:
      type: object
      properties:
        upper:
          type: integer
        upper_bonus:
          type: integer
        lower:
          type: integer
        yahtzee_bonus:
          type: integer
        total:
          type: integer
        difference:
          type: integer
          description: 'With columns or a difference: what the difference adds. `lower` leaves out its
            two boxes.'
      required: [upper, upper_bonus, lower, yahtzee_bonus, total]
      title: ColumnTotals
      description: The parts of one column's score, and their sum. Each is multiplied by its `times`.
    CurrentTurn:
      type: object
      properties:
        player:
          type: integer
          description: The index in `players` of the player to move.
        number:
          type: integer
          description: Which of that player's turns this is, from 1.
        dice:
          anyOf:
          - type: array
            items:
              type: integer
              maximum: 6
              minimum: 1
              description: A die shows 1 to 6.
            minItems: 5
            maxItems: 5
            description: The dice, ascending.
          - type: 'null'
        rerolls_left:
          type: integer
        options:
          type: array
          items:
            $ref: '#/components/schemas/Option'
          description: The legal boxes, in card order.
        advice:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/ScoreChoice'
            - $ref: '#/components/schemas/RerollChoice'
            discriminator:
              propertyName: action
              mapping:
                score: '#/components/schemas/ScoreChoice'
                reroll: '#/components/schemas/RerollChoice'
          description: 'If included: the three best choices.'
        announced:
          anyOf:
          - type: string
          - type: 'null'
          description: 'With columns: the box that was announced.'
        announceable:
          type: array
          items:
            type: string
            description: A box is an id such as "ones".
            examples: [ones, full_house]
          description: 'With columns: the boxes that the next reroll may announce.'
      required: [player, number, dice, rerolls_left, options]
      title: CurrentTurn
      description: The turn in progress. Before its first throw, `dice` is null and the lists are empty.
    Decision:
      type: object
      properties:
        turn:
          type: integer
        throw:
          type: integer
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: The dice, ascending.
        luck:
          type: number
          description: How far the dice moved the expected total.
        played:
          oneOf:
          - $ref: '#/components/schemas/ScoreChoice'
          - $ref: '#/components/schemas/RerollChoice'
          discriminator:
            propertyName: action
            mapping:
              score: '#/components/schemas/ScoreChoice'
              reroll: '#/components/schemas/RerollChoice'
        best:
          oneOf:
          - $ref: '#/components/schemas/ScoreChoice'
          - $ref: '#/components/schemas/RerollChoice'
          discriminator:
            propertyName: action
            mapping:
              score: '#/components/schemas/ScoreChoice'
              reroll: '#/components/schemas/RerollChoice'
        win_loss:
          type: number
          description: 'With the goal `win`: the probability of winning given up against `best`.'
        unknown:
          type: number
          description: How far the expected total moved where throws were not entered, so that luck cannot
            be told from bad keeps.
      required: [turn, throw, dice, luck, played, best]
      title: Decision
      description: |-
        One throw, and what was done with it. Turns and throws count from 1.

        Only the decision of a turn given by its final `dice` has `unknown`, and its `luck` is 0.
    Definition:
      type: object
      properties:
        name:
          type: string
        boxes:
          type: array
          items:
            $ref: '#/components/schemas/BoxDefinition'
        order:
          type: string
          description: '`free` or `forced`.'
        upper_bonus:
          $ref: '#/components/schemas/UpperBonus'
        extra_yahtzee:
          $ref: '#/components/schemas/ExtraYahtzeeDefinition'
        columns:
          type: array
          items:
            $ref: '#/components/schemas/ColumnDefinition'
        difference:
          $ref: '#/components/schemas/DifferenceDefinition'
      required: [name, boxes, order, upper_bonus, extra_yahtzee]
      title: Definition
      description: A whole ruleset in the keys of `Rules`, fit to be saved as a file.
    DifferenceDefinition:
      type: object
      properties:
        high:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
        low:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
        times:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
      required: [high, low]
      title: DifferenceDefinition
      description: Two lower boxes that count only by `high` less `low`, multiplied by what `times` holds.
    DifferenceRules:
      type: object
      properties:
        high:
          type: string
          pattern: ^[a-z0-9_]{1,40}$
          description: An id is 1 to 40 lower-case letters, digits or underscores.
        low:
          type: string
          pattern: ^[a-z0-9_]{1,40}$
          description: An id is 1 to 40 lower-case letters, digits or underscores.
        times:
          type: string
          pattern: ^[a-z0-9_]{1,40}$
          description: An id is 1 to 40 lower-case letters, digits or underscores.
      title: DifferenceRules
      description: |-
        Two lower boxes that count only by `high` less `low`, multiplied by what `times` holds.

        It is never below 0, and is 0 until all those boxes hold more than 0. It replaces an inherited
        difference as a whole, so `{}` removes one.
      additionalProperties: false
    Exact:
      type: object
      properties:
        value:
          type: number
        exact:
          type: string
          pattern: ^[0-9]+/[0-9]+$
          description: In lowest terms.
      required: [value, exact]
      title: Exact
      description: A number, with the fraction that it approximates.
    ExtraYahtzeeDefinition:
      type: object
      properties:
        box:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
        bonus:
          type: integer
        joker:
          type: string
          description: '`none`, `free`, `forced` or `wild`.'
        after_zero:
          type: boolean
          description: Whether there is a joker when `box` holds 0.
        most_bonuses:
          type: integer
          description: How often the bonus is paid; 0 is no limit.
        bonus_after_zero:
          type: boolean
          description: Whether it is paid when `box` holds 0.
        bonus_needs_points:
          type: boolean
          description: Whether it is paid only for dice that score more than 0.
      required: [bonus, joker, after_zero, most_bonuses, bonus_after_zero, bonus_needs_points]
      title: ExtraYahtzeeDefinition
      description: What five alike earn when the lower box `box` is already filled.
    ExtraYahtzeeRules:
      type: object
      properties:
        box:
          type: string
          pattern: ^[a-z0-9_]{1,40}$
          description: An id is 1 to 40 lower-case letters, digits or underscores.
        bonus:
          type: integer
          maximum: 1000
          minimum: 0
          description: Points are a whole number, 0 to 1,000.
        joker:
          enum: [none, free, forced, wild]
          type: string
          description: The joker is "none", "free", "forced" or "wild". A joker fits every lower box.
            With `wild`, an extra Yahtzee is always a joker. With `free` or `forced`, it is one once the
            upper box of its face is filled. With `forced`, it must go in that box if that is open, and
            otherwise in a lower box if one is open.
        after_zero:
          type: boolean
          description: This is true or false. If false, a 0 in the box means no joker.
        most_bonuses:
          type: integer
          maximum: 3
          minimum: 0
          description: The limit on bonuses is 1 to 3, or 0 for no limit. The bonus is paid at most this
            many times, and the joker goes on.
        bonus_after_zero:
          type: boolean
          description: This is true or false. If true, the bonus is paid even if the box holds 0.
        bonus_needs_points:
          type: boolean
          description: This is true or false. If true, the bonus is paid only if the dice score more than
            0 where they are written.
      title: ExtraYahtzeeRules
      description: Five alike, thrown when the lower box `box` is filled, may earn `bonus` or be a joker.
      additionalProperties: false
    Fault:
      type: object
      properties:
        pointer:
          type: string
          description: A JSON Pointer into the body.
        parameter:
          type: string
          description: The name of a query parameter.
        detail:
          type: string
      required: [detail]
      title: Fault
      description: One thing that is wrong with the request, and where it is.
    ForecastRequest:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          minItems: 1
          maxItems: 8
          description: The cards are a list of 1 to 8. Each is between turns.
        rules:
          $ref: '#/components/schemas/Rules'
        solve:
          type: boolean
          description: This is true or false. If true, `rules` that play like no ruleset of the service
            are solved, provided that they have at most 1,000,000 states. That takes some seconds the
            first time.
      required: [ruleset, cards]
      title: ForecastRequest
      description: The cards of a game in progress.
      additionalProperties: false
    Forecasts:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        estimated:
          type: boolean
          description: 'False if the probabilities are exact: no card has over five boxes open.'
        cards:
          type: array
          items:
            $ref: '#/components/schemas/CardForecast'
          description: In the order of the request.
      required: [ruleset, estimated, cards]
      title: Forecasts
      description: How each card of a game will end.
    GameRequest:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        players:
          type: array
          items:
            $ref: '#/components/schemas/Player'
          minItems: 1
          maxItems: 16
          description: A game has a list of 1 to 16 players.
        rules:
          $ref: '#/components/schemas/Rules'
      required: [ruleset, players]
      title: GameRequest
      description: The log of a game, finished or not.
      additionalProperties: false
    GameState:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        finished:
          type: boolean
          description: Whether every card is full.
        actions:
          type: array
          items:
            $ref: '#/components/schemas/Action'
          description: Those of the request, and then those of the bots.
        turn:
          anyOf:
          - $ref: '#/components/schemas/CurrentTurn'
          - type: 'null'
          description: Null once the game is finished.
        players:
          type: array
          items:
            $ref: '#/components/schemas/PlayerState'
          description: In the order of the request.
        boxes:
          type: array
          items:
            $ref: '#/components/schemas/Box'
          description: In card order.
        upper_bonus:
          anyOf:
          - $ref: '#/components/schemas/UpperBonus'
          - type: 'null'
        estimated:
          type: boolean
          description: 'False if the probabilities are exact: no card has over five boxes open.'
        extra_yahtzee:
          $ref: '#/components/schemas/ExtraYahtzeeDefinition'
        columns:
          type: array
          items:
            $ref: '#/components/schemas/ColumnDefinition'
        difference:
          $ref: '#/components/schemas/DifferenceDefinition'
      required: [ruleset, finished, actions, turn, players, boxes, upper_bonus, extra_yahtzee]
      title: GameState
      description: A game after its actions. It holds neither the seed nor any die that is not yet dealt.
    HandRequest:
      type: object
      properties:
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: A hand is a list of five dice. Any order.
      required: [dice]
      title: HandRequest
      description: Five dice to name and score.
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          const: ok
          type: string
        version:
          type: string
      required: [status, version]
      title: Health
      description: The service is up, and runs this version.
    MoveRequest:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        card:
          $ref: '#/components/schemas/Card'
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: A hand is a list of five dice. Any order.
        box:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
        rules:
          $ref: '#/components/schemas/Rules'
        rerolls_left:
          type: integer
          maximum: 2
          minimum: 0
          description: The number of rerolls left is 0, 1 or 2. It is 2 after the first throw, and 0 if
            left out. It matters only where the points depend on the throw, as in `generala` or a column
            for first throws.
      required: [ruleset, card, dice, box]
      title: MoveRequest
      description: A card, some dice, and the box in which to write them.
      additionalProperties: false
    NextBonus:
      type: object
      properties:
        threshold:
          type: integer
        points:
          type: integer
        missing:
          type: integer
          description: The points that the upper section still lacks.
        reachable:
          type: boolean
          description: Whether the open upper boxes can supply them.
      required: [threshold, points, missing, reachable]
      title: NextBonus
      description: The lowest step of the upper bonus that a card has not yet reached.
    Odds:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        dice:
          anyOf:
          - type: array
            items:
              type: integer
              maximum: 6
              minimum: 1
              description: A die shows 1 to 6.
            minItems: 5
            maxItems: 5
            description: The dice, ascending.
          - type: 'null'
        boxes:
          type: array
          items:
            $ref: '#/components/schemas/BoxOdds'
          description: In card order.
      required: [ruleset, dice, boxes]
      title: Odds
      description: The odds of every box of a ruleset.
    OddsRequest:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: A hand is a list of five dice. Any order.
        rerolls_left:
          type: integer
          maximum: 2
          minimum: 0
          description: The number of rerolls left is 0, 1 or 2.
        rules:
          $ref: '#/components/schemas/Rules'
      required: [ruleset]
      title: OddsRequest
      description: Without `dice` and `rerolls_left`, the question is asked before the turn's first throw.
      additionalProperties: false
      dependentRequired:
        dice: [rerolls_left]
        rerolls_left: [dice]
    Option:
      type: object
      properties:
        box:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
        points:
          type: integer
        upper_bonus:
          type: integer
        yahtzee_bonus:
          type: integer
        gain:
          type: integer
          description: 'With columns or a difference: all that the move adds to the total. The other figures
            are before a column''s `times`.'
      required: [box, points, upper_bonus, yahtzee_bonus]
      title: Option
      description: A legal move. Its bonuses are those that this very move earns.
    Options:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: The dice, ascending.
        options:
          type: array
          items:
            $ref: '#/components/schemas/Option'
          description: In card order.
      required: [ruleset, dice, options]
      title: Options
      description: Every legal move for some dice.
    OptionsRequest:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        card:
          $ref: '#/components/schemas/Card'
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: A hand is a list of five dice. Any order.
        rules:
          $ref: '#/components/schemas/Rules'
        rerolls_left:
          type: integer
          maximum: 2
          minimum: 0
          description: The number of rerolls left is 0, 1 or 2. It is 2 after the first throw, and 0 if
            left out. It matters only where the points depend on the throw, as in `generala` or a column
            for first throws.
      required: [ruleset, card, dice]
      title: OptionsRequest
      description: A card, and the dice that are to be written on it.
      additionalProperties: false
    Percentiles:
      type: object
      properties:
        p1:
          type: integer
        p5:
          type: integer
        p25:
          type: integer
        p50:
          type: integer
        p75:
          type: integer
        p95:
          type: integer
        p99:
          type: integer
      required: [p1, p5, p25, p50, p75, p95, p99]
      title: Percentiles
      description: Each is the lowest t for which a total of at most t has at least that probability.
    PlayRequest:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        players:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
          minItems: 1
          maxItems: 8
          description: A game has a list of 1 to 8 players. They move in that order.
        seed:
          type: string
          minLength: 1
          maxLength: 256
          description: A seed is a text of 1 to 256 characters. It deals the dice. Without one, the caller
            throws.
        actions:
          type: array
          items:
            $ref: '#/components/schemas/Action'
          maxItems: 4096
          description: The actions are a list of up to 4,096. Send those of the last reply, and one more.
        include:
          type: array
          items:
            enum: [advice, win]
            type: string
            description: An item to include is "advice" or "win".
          description: What to include is a list such as ["advice", "win"].
        goal:
          enum: [points, win]
          type: string
          description: The goal is "points" or "win". Choices are ranked by the expected total, or by
            the probability of finishing ahead of the other players. Left out, it is "points".
        rules:
          $ref: '#/components/schemas/Rules'
        solve:
          type: boolean
          description: This is true or false. If true, `rules` that play like no ruleset of the service
            are solved, provided that they have at most 1,000,000 states. That takes some seconds the
            first time.
      required: [ruleset, players]
      title: PlayRequest
      description: A game so far. Only `ruleset` and `players` are required, and a bot needs a `seed`.
      additionalProperties: false
      if:
        properties:
          players:
            contains:
              required: [bot]
      then:
        required: [seed]
    PlayedMove:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        card:
          $ref: '#/components/schemas/Card'
        finished:
          type: boolean
          description: Whether every box is filled.
        totals:
          $ref: '#/components/schemas/Totals'
        move:
          $ref: '#/components/schemas/Option'
      required: [ruleset, card, finished, totals, move]
      title: PlayedMove
      description: The card after a move, and what that move scored.
    Player:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: A name is a text of 1 to 100 characters.
        turns:
          type: array
          items:
            $ref: '#/components/schemas/Turn'
          description: A player has a list of turns. It may be empty.
      required: [name, turns]
      title: Player
      description: 'One player''s log: the turns played so far, from an empty card.'
      additionalProperties: false
    PlayerReview:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: A name is a text of 1 to 100 characters.
        expected_start:
          type: number
          description: The expected final score, with best play afterwards.
        luck:
          type: number
          description: How far the dice moved the expected total.
        loss:
          type: number
          description: Expected points given up against the highest choice.
        expected_total:
          type: number
          description: The expected final score, with best play afterwards.
        decisions:
          type: array
          items:
            $ref: '#/components/schemas/Decision'
        win_loss:
          type: number
          description: 'With the goal `win`: the probability of winning given up against `best`.'
        unknown:
          type: number
          description: How far the expected total moved where throws were not entered, so that luck cannot
            be told from bad keeps.
      required: [name, expected_start, luck, loss, expected_total, decisions, unknown]
      title: PlayerReview
      description: |-
        One player's decisions, and their sums.

        `expected_total` is `expected_start + luck + unknown - loss`. On a full card, it is the final
        score.
    PlayerState:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: A name is a text of 1 to 100 characters.
        rank:
          type: integer
          description: 'Equal totals share a rank: 1, 1, 3.'
        card:
          $ref: '#/components/schemas/Card'
        totals:
          $ref: '#/components/schemas/Totals'
        turns:
          type: array
          items:
            $ref: '#/components/schemas/Turn'
          description: The finished turns, as a log or a review takes them.
        next_bonus:
          anyOf:
          - $ref: '#/components/schemas/NextBonus'
          - type: 'null'
          description: Null if there is no further bonus to earn.
        win:
          type: number
          maximum: 1
          minimum: 0
          description: 'If included: the probability of finishing first, if everyone plays for points
            from this throw on. A tie counts by its share.'
        column_next_bonuses:
          type: object
          additionalProperties:
            anyOf:
            - $ref: '#/components/schemas/NextBonus'
            - type: 'null'
          description: 'With columns: each one''s `next_bonus`. The card''s is then null.'
      required: [name, rank, card, totals, turns, next_bonus]
      title: PlayerState
      description: One player's card and standing.
    ProblemDetails:
      type: object
      properties:
        type:
          type: string
          description: Names the problem. A GET of it explains it.
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
          description: For people; the wording may change.
        errors:
          type: array
          items:
            $ref: '#/components/schemas/Fault'
          maxItems: 20
        legal_boxes:
          type: array
          items:
            type: string
          description: With `box-filled`, `box-order` and `joker-rule`.
        building:
          enum: [score, forecast]
          type: string
          description: 'With `tables-unavailable`: the table that is still being built.'
      required: [type, title, status, detail, errors]
      title: ProblemDetails
      description: An error, as RFC 9457 defines it.
    RerollChoice:
      type: object
      properties:
        action:
          const: reroll
          type: string
        keep:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          maxItems: 5
          description: The faces to keep, ascending.
        reroll:
          type: array
          items:
            type: integer
            maximum: 5
            minimum: 1
          maxItems: 5
          description: The positions to reroll, 1 to 5 on the ascending hand.
        expected_total:
          type: number
          description: The expected final score, with best play afterwards.
        loss:
          type: number
          description: Expected points given up against the highest choice.
        probability:
          type: number
          maximum: 1
          minimum: 0
          description: 'With a goal: the probability of meeting it.'
      required: [action, keep, reroll, expected_total, loss]
      title: RerollChoice
      description: Keep some dice, and throw the rest again.
    Review:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        players:
          type: array
          items:
            $ref: '#/components/schemas/PlayerReview'
          description: In the order of the request.
        wins:
          type: array
          items:
            type: array
            items:
              type: number
              maximum: 1
              minimum: 0
          description: 'With the goal `win`: a row for the start and one after each turn, with every player''s
            `win` as a forecast gives it.'
      required: [ruleset, players]
      title: Review
      description: A reviewed game.
    ReviewRequest:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        players:
          type: array
          items:
            $ref: '#/components/schemas/Player'
          minItems: 1
          maxItems: 16
          description: A game has a list of 1 to 16 players.
        rules:
          $ref: '#/components/schemas/Rules'
        goal:
          enum: [points, win]
          type: string
          description: The goal is "points" or "win". Choices are ranked by the expected total, or by
            the probability of finishing ahead of the other players. Left out, it is "points".
        solve:
          type: boolean
          description: This is true or false. If true, `rules` that play like no ruleset of the service
            are solved, provided that they have at most 1,000,000 states. That takes some seconds the
            first time.
      required: [ruleset, players]
      title: ReviewRequest
      description: The request of `/v1/scorecards/games`, with an optional `goal`.
      additionalProperties: false
      if:
        required: [goal]
        properties:
          goal:
            const: win
      then:
        properties:
          players:
            minItems: 2
            maxItems: 8
    Rules:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: A name is a text of 1 to 100 characters.
        without:
          type: array
          items:
            type: string
            pattern: ^[a-z0-9_]{1,40}$
            description: An id is 1 to 40 lower-case letters, digits or underscores.
          maxItems: 16
          description: The boxes to drop are a list of up to 16 ids. They are dropped before `boxes` is
            applied.
        boxes:
          type: array
          items:
            $ref: '#/components/schemas/BoxRules'
          maxItems: 16
          description: The boxes are a list of up to 16. A known id is changed in place, key by key, and
            a new one goes at the end.
        order:
          enum: [free, forced]
          type: string
          description: The order is "free" or "forced". If forced, boxes are filled in card order.
        upper_bonus:
          $ref: '#/components/schemas/UpperBonusRules'
        extra_yahtzee:
          $ref: '#/components/schemas/ExtraYahtzeeRules'
        columns:
          type: array
          items:
            $ref: '#/components/schemas/ColumnRules'
          maxItems: 8
          description: The columns are a list of up to 8. A box is then called COLUMN.BOX. The list replaces
            an inherited one, so `[]` removes those.
        difference:
          $ref: '#/components/schemas/DifferenceRules'
      title: Rules
      description: Changes to the `ruleset`, for this request. Whatever is left out is inherited.
      additionalProperties: false
    Ruleset:
      type: object
      properties:
        id:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        name:
          type: string
        joker:
          anyOf:
          - type: string
          - type: 'null'
          description: '`forced`, `free` or `wild`; null if there is none.'
        upper_bonus:
          anyOf:
          - $ref: '#/components/schemas/UpperBonus'
          - type: 'null'
        boxes:
          type: array
          items:
            $ref: '#/components/schemas/Box'
          description: In card order.
        rules:
          $ref: '#/components/schemas/Definition'
        solvable:
          type: boolean
          description: False for rules with columns or a difference, which get no advice, forecasts, reviews
            or bots. It is left out for the others.
      required: [id, name, joker, upper_bonus, boxes, rules]
      title: Ruleset
      description: 'One scorecard game: what is needed to draw its card, and its whole definition.'
    Rulesets:
      type: object
      properties:
        rulesets:
          type: array
          items:
            $ref: '#/components/schemas/Ruleset'
      required: [rulesets]
      title: Rulesets
      description: The built-in rulesets, and then the operator's in alphabetical order.
    ScoreChoice:
      type: object
      properties:
        action:
          const: score
          type: string
        box:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
        points:
          type: integer
        expected_total:
          type: number
          description: The expected final score, with best play afterwards.
        loss:
          type: number
          description: Expected points given up against the highest choice.
        probability:
          type: number
          maximum: 1
          minimum: 0
          description: 'With a goal: the probability of meeting it.'
      required: [action, box, points, expected_total, loss]
      title: ScoreChoice
      description: Write the dice in a box, which ends the turn.
    Seat:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: A name is a text of 1 to 100 characters.
        bot:
          enum: [easy, medium, perfect]
          type: string
          description: A bot is "easy", "medium" or "perfect". The first two give up as much as 5 and
            2 expected points in a choice.
      required: [name]
      title: Seat
      description: 'A player: a person, or a bot that the service moves for.'
      additionalProperties: false
    Standing:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: A name is a text of 1 to 100 characters.
        rank:
          type: integer
          description: 'Equal totals share a rank: 1, 1, 3.'
        card:
          $ref: '#/components/schemas/Card'
        totals:
          $ref: '#/components/schemas/Totals'
      required: [name, rank, card, totals]
      title: Standing
      description: One player's card and rank at the end of a log.
    Standings:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        finished:
          type: boolean
          description: Whether every card is full.
        players:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
          description: In the order of the request.
      required: [ruleset, finished, players]
      title: Standings
      description: How a logged game stands after its last turn.
    Throw:
      type: object
      properties:
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: A hand is a list of five dice. Any order.
        keep:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          maxItems: 5
          description: A keep is a list of up to five faces. The last throw has none.
      required: [dice]
      title: Throw
      description: 'One throw of a turn: all five `dice`, and the `keep` if another throw followed.'
      additionalProperties: false
    TotalledCard:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        card:
          $ref: '#/components/schemas/Card'
        finished:
          type: boolean
          description: Whether every box is filled.
        totals:
          $ref: '#/components/schemas/Totals'
      required: [ruleset, card, finished, totals]
      title: TotalledCard
      description: A valid card, with its totals.
    Totals:
      type: object
      properties:
        upper:
          type: integer
        upper_bonus:
          type: integer
        lower:
          type: integer
        yahtzee_bonus:
          type: integer
        total:
          type: integer
        difference:
          type: integer
          description: 'With columns or a difference: what the difference adds. `lower` leaves out its
            two boxes.'
        columns:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/ColumnTotals'
          description: 'With columns: the same for each by its id. They add up to these.'
      required: [upper, upper_bonus, lower, yahtzee_bonus, total]
      title: Totals
      description: The parts of a card's score, and their sum.
    TotalsRequest:
      type: object
      properties:
        ruleset:
          type: string
          description: A ruleset is an id such as "yahtzee".
          examples: [yahtzee, yahtzee_free_joker, yatzy, yacht, yahtzee_no_extras, yacht_clubhouse, generala,
            triple_yahtzee, yamb]
        card:
          $ref: '#/components/schemas/Card'
        rules:
          $ref: '#/components/schemas/Rules'
      required: [ruleset, card]
      title: TotalsRequest
      description: A card to check and add up.
      additionalProperties: false
    Turn:
      type: object
      properties:
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: A hand is a list of five dice. Any order.
        throws:
          type: array
          items:
            $ref: '#/components/schemas/Throw'
          minItems: 1
          maxItems: 3
          description: A turn has a list of one to three throws.
        box:
          type: string
          description: A box is an id such as "ones".
          examples: [ones, full_house]
        points:
          type: integer
          minimum: 0
          description: Points are a whole number, 0 or more. They leave out any bonus.
        extra_yahtzee:
          type: boolean
          description: This is true or false. Beside `points`, true says that the dice were five alike
            after the Yahtzee box was filled, so that the bonus and the joker rule apply.
      required: [box]
      title: Turn
      description: |-
        A finished turn: a `box`, with all the `throws`, the final `dice` alone, or just `points`.

        Final dice count as the third throw. Points must be ones that some dice give in that box.
      additionalProperties: false
      minProperties: 2
      if:
        required: [extra_yahtzee]
      then:
        required: [points]
        maxProperties: 3
      else:
        maxProperties: 2
    TurnAdvice:
      type: object
      properties:
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: The dice, ascending.
        expected_points:
          $ref: '#/components/schemas/Exact'
        choices:
          type: array
          items:
            $ref: '#/components/schemas/TurnChoice'
          description: Each distinct keep, best first.
      required: [dice, expected_points, choices]
      title: TurnAdvice
      description: Every way to reroll a hand, and the expected points of the best.
    TurnAdviceRequest:
      type: object
      properties:
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: A hand is a list of five dice. Any order.
        rerolls_left:
          type: integer
          maximum: 2
          minimum: 1
          description: The number of rerolls left is 1 or 2.
      required: [dice, rerolls_left]
      title: TurnAdviceRequest
      description: A hand in one-turn Yahtzee, with at least one reroll left.
      additionalProperties: false
    TurnBatch:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/TurnVerdict'
          description: In the order of the request.
      required: [results]
      title: TurnBatch
      description: The verdict on each turn of a batch.
    TurnBatchRequest:
      type: object
      properties:
        turns:
          type: array
          items:
            $ref: '#/components/schemas/TurnRequest'
          maxItems: 5000
          description: A batch is a list of up to 5,000 turns.
      required: [turns]
      title: TurnBatchRequest
      description: Many turns to replay.
      additionalProperties: false
    TurnChoice:
      type: object
      properties:
        keep:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          maxItems: 5
          description: The faces to keep, ascending.
        reroll:
          type: array
          items:
            type: integer
            maximum: 5
            minimum: 1
          maxItems: 5
          description: The positions to reroll, 1 to 5 on the ascending hand.
        expected_points:
          $ref: '#/components/schemas/Exact'
        odds:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Exact'
          description: For each of the seven hands, the probability of ending on it.
      required: [keep, reroll, expected_points, odds]
      title: TurnChoice
      description: One way to reroll, and what it leads to with best play.
    TurnRequest:
      type: object
      properties:
        rolls:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 15
          maxItems: 15
          description: A roll sequence is a list of 15 die values. They are dealt from the left.
        rerolls:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 5
              minimum: 1
              description: A position is 1 to 5. It counts on the ascending hand.
            maxItems: 5
            description: A reroll is a list of up to five distinct positions.
            uniqueItems: true
          maxItems: 2
          description: A turn has a list of at most two rerolls. A missing one is a pass.
      required: [rolls]
      title: TurnRequest
      description: The dice to deal in one turn, and the positions that the player rerolls.
      additionalProperties: false
    TurnVerdict:
      type: object
      properties:
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: The dice, ascending.
        hand:
          type: string
          description: One of `yahtzee`, `large_straight`, `small_straight`, `four_of_a_kind`, `full_house`,
            `three_of_a_kind` or `chance`.
        name:
          type: string
        points:
          type: integer
        history:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 6
              minimum: 1
              description: A die shows 1 to 6.
            minItems: 5
            maxItems: 5
            description: The dice, ascending.
          minItems: 3
          maxItems: 3
          description: The first, second and final roll.
        rolls_used:
          type: integer
      required: [dice, hand, name, points, history, rolls_used]
      title: TurnVerdict
      description: A replayed turn, and the hand that it ended on.
    UpperBonus:
      type: object
      properties:
        threshold:
          type: integer
        points:
          type: integer
        steps:
          type: array
          items:
            $ref: '#/components/schemas/BonusStep'
          description: Further steps, if any. Only the highest one reached is paid.
      required: [threshold, points]
      title: UpperBonus
      description: Earned as soon as the upper section totals `threshold` or more.
    UpperBonusRules:
      type: object
      properties:
        threshold:
          type: integer
          maximum: 105
          minimum: 1
          description: The threshold is an upper total from 1 to 105.
        points:
          type: integer
          maximum: 1000
          minimum: 0
          description: Points are a whole number, 0 to 1,000.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/BonusStepRules'
          maxItems: 3
          description: The further steps are a list of up to 3. Each has a higher threshold and more points
            than the one before, and only the highest one reached is paid.
      title: UpperBonusRules
      description: The bonus for an upper total of `threshold` or more. 0 points remove it and its steps.
      additionalProperties: false
    Verdict:
      type: object
      properties:
        dice:
          type: array
          items:
            type: integer
            maximum: 6
            minimum: 1
            description: A die shows 1 to 6.
          minItems: 5
          maxItems: 5
          description: The dice, ascending.
        hand:
          type: string
          description: One of `yahtzee`, `large_straight`, `small_straight`, `four_of_a_kind`, `full_house`,
            `three_of_a_kind` or `chance`.
        name:
          type: string
        points:
          type: integer
      required: [dice, hand, name, points]
      title: Verdict
      description: The one hand that five dice make.
