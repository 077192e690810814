check_health:
  up:
    summary: The service is up
    reply: {status: ok, version: 3.0.0}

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
