interactions:
- request:
    body: ''
    headers:
      accept:
      - '*/*'
      accept-encoding:
      - gzip
      authorization:
      - FILTERED
      connection:
      - keep-alive
      user-agent:
      - ghsync (gzip)
    method: GET
    uri: http://google/v4/users/me/dataTypes/weight/dataPoints?filter=weight.sample_time.physical_time+%3E%3D+%222026-03-11T00%3A00%3A00Z%22+AND+weight.sample_time.physical_time+%3C+%222026-03-13T00%3A00%3A00Z%22&pageSize=10000&prettyPrint=false
  response:
    body:
      string: !!binary |
        H4sIAAAAAAAA/6pWSkksSQzIz8wrKVayigYAAAD//zxRbUvDMBD+L/nctUn6sqbfZAwHaidYEQSR
        kGVrsE1Kkk7L6H/30orfLnfP211uSPNeogqNTlqXEEwLxhilWcqKPCtISZMT97yZBumSb6kurV8a
        z0Zp75ItwMoiLUpC0pwRmrMSRSgwXsxoBQjfkJXC2JPSlyfpW3MCr9f6oT6+1QEpr2pBzRHiw9Ap
        wb0yOtAGLr74RdZrPGH6WP7wfuhk7ATvJALG0HF/NrYHycP+7rE5fO6Odb3fNWG4hg1KbqE1KuwJ
        uu3kwKZb34jCxhucbghpSFrlWYVxnJWUkfQd8o1eHM9nJz1YbGhOMXbQFeqq/vi3sOyiO0luURXk
        ItQb7VtUpeEUE6oIgTz+z7+FwzhUBZTSo5dQ51kE36ANlKs1xnie/3e4t7wPKFZucQyDj/kXAAD/
        /wMAXryceMUBAAA=
    headers:
      content-encoding:
      - gzip
      content-length:
      - '353'
      content-type:
      - application/json; charset=UTF-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
