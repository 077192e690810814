-- Posts each line of a file in turn, and prints the outcome as JSON.
-- A serial number, written in white space after the JSON, keeps any body from recurring.
local bodies, serial = {}, 0
local headers = {["Content-Type"] = "application/json", Origin = "http://game.test"}
local spaces = {[0] = " ", "\t", "\n", "\r"}

function init(args)
  for body in io.lines(args[1]) do
    bodies[#bodies + 1] = body
  end
  serial = tonumber(args[2])
end

function request()
  serial = serial + 1
  local body, rest = bodies[serial % #bodies + 1], serial
  local tail = ""
  while rest > 0 do
    tail, rest = tail .. spaces[rest % 4], math.floor(rest / 4)
  end
  return wrk.format("POST", nil, headers, body .. tail)
end

function done(summary, latency)
  local e = summary.errors
  print(string.format('{"rate": %f, "p50": %f, "p99": %f, "failed": %d}',
    summary.requests / summary.duration * 1e6, latency:percentile(50), latency:percentile(99),
    e.connect + e.read + e.write + e.status + e.timeout))
end
