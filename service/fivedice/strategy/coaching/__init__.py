"""What a solved ruleset says about one card or one game. In reading order:

advice          the value of each choice in a turn, and their ranking
policy          how a turn ends when the advice is followed
survival        the probability of each number of points still to come
survival_cache  the latest of those, kept between the steps of a game
forecast        the probability of each final total of a card, and of winning
goal            play for a target or against opponents
endgame         its exact method, for a card with few open boxes
contest         advice and win probabilities for the players of one game
review          what was luck and what was lost in a played game
bots            players that follow the advice more or less closely
"""
