interactions:
- request:
    body: '{"range":{"start":{"date":{"year":2026,"month":3,"day":11}},"end":{"date":{"year":2026,"month":3,"day":13}}},"windowSizeDays":1}'
    headers:
      accept:
      - '*/*'
      accept-encoding:
      - gzip
      authorization:
      - FILTERED
      connection:
      - keep-alive
      content-length:
      - '128'
      content-type:
      - application/json
      user-agent:
      - ghsync (gzip)
    method: POST
    uri: http://google/v4/users/me/dataTypes/steps/dataPoints:dailyRollUp?prettyPrint=false
  response:
    body:
      string: '{"rollupDataPoints":[{"civilStartTime":{"date":{"year":2026,"month":3,"day":12},"time":{}},"civilEndTime":{"date":{"year":2026,"month":3,"day":13},"time":{}},"steps":{"countSum":"14967"}},{"civilStartTime":{"date":{"year":2026,"month":3,"day":11},"time":{}},"civilEndTime":{"date":{"year":2026,"month":3,"day":12},"time":{}},"steps":{"countSum":"9325"}}]}'
    headers:
      content-length:
      - '355'
      content-type:
      - application/json; charset=UTF-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
