"""All that HTTP needs and that is not about dice: routing, bodies, problems and the contract."""
