"""Best play within one turn, given what each hand is worth at its end. In reading order:

keep_rows          arrays with a row for each keep, and the steps that move values between rows
turn               the backward induction over the three throws of a turn
single_card_steps  forms of those steps that are faster for one card
odds               exact fractions for one turn, which need no table
"""
