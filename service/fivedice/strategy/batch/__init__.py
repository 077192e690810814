"""Many one-player games at once, as arrays with a row for each game. In reading order:

action_numbers  numbers for hands and actions
games           a batch of games, played on the graph's transitions
best_play       the values of many positions, many perfect games, and the exact mean of each box
losses          what each decision of many played games lost
"""
