read_verdicts:
  usual_names:
    summary: A turn and a hand, under a header
    body: |
      id,rolls,reroll1
      1,4 3 2 5 5 1 1 3 2 4 5 6 1 6 3,5
      2,3 3 3 5 5,
    reply: |
      line,dice,hand,name,points,error
      2,1 2 3 4 5,large_straight,Large straight,40,
      3,3 3 3 5 5,full_house,Full house,25,
  named_columns:
    summary: Columns with names of your own
    dice: Throws
    rerolls: Swap 1,Swap 2
    body: |
      Game;Throws;Swap 1;Swap 2
      1;4 3 2 5 5 1 1 3 2 4 5 6 1 6 3;1 2 3;3
    reply: |
      line,dice,hand,name,points,error
      2,1 1 2 5 5,chance,Chance,14,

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
