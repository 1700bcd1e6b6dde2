-- For wrk, with one thread: sends the requests of a file, which NUL bytes part, in their order.
local requests, sent = {}, 0

function init(args)
  for raw in io.open(args[1], 'rb'):read('*a'):gmatch('[^%z]+') do
    requests[#requests + 1] = raw
  end
end

-- wrk asks for one request that it only inspects, so the first is given twice.
function request()
  sent = sent + 1
  return requests[math.max(0, sent - 2) % #requests + 1]
end

function done(summary)
  local errors = summary.errors
  local failed = errors.status + errors.connect + errors.read + errors.write + errors.timeout
  print(string.format('RESULT %d %d %d', summary.requests, summary.duration, failed))
end
