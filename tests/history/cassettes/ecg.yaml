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
    uri: http://google/v4/users/me/dataTypes/electrocardiogram/dataPoints?filter=electrocardiogram.interval.start_time+%3E%3D+%222026-03-11T00%3A00%3A00Z%22&pageSize=100&prettyPrint=false
  response:
    body:
      string: !!binary |
        H4sIAAAAAAAA/6pWSkksSQzIz8wrKVayigYAAAD//7RUXW/TMBT9KyjPN8xfcey+baxoleiY1g5p
        IDR5iVsipclI3MKY+t85NxMPCLQHJBQp/rgf59xj+z5lXdjFbJbtxziMJ1Io671XymhvC2OlUyd1
        SGH9+BDHk9jGKg19FYa66bdD2E22q77p0nhSIsJZXzqPKCGM1TqjjINX/X6ogPGUDbHqEdttlzF9
        6WvAXp2uVosP83e3d8v56ermen7OQfHQPAfUzfjQhsfLZ47z72H30MZXZ6GrsyNlMKVNP+yQ5+1i
        fbZY8+YfJBkYDONwCC3PxxSGtG6mqhXqzYXOpVxLM5PFTIiPIDC53KTq/WYzxoT0uSqUECNMsatf
        joXD3yLB7D6GNF7FYdl0+xRPD1sktgVyDnHct+lNG8ax2TRVSE3fwXb5/np5+u5utbi8Wd1dX9yu
        L5Zw/hYOkYteTVqM2eyToH/7JCky5EgWpCwZQ6UkKQVJa0jpgrSCXWkqtCJrNJWmIKdKck6SF2Ia
        ec37bGc/9uc4juc8nA9pkRwQAHJAVCRfZJxLyi3lWlMutcDElNjQhvLS4WcFLy157UiV0gIXiXHv
        FLMCnPMCe4IhLZZgkhelQjJjMZWlm+aceZoqD6CSLRjVi8x+6QydUAUqZvWwKEkZAk4hyHryKF3B
        UApSkEM5Rxp8TeGpwGixdtj3k9zsqEBYmgJqWYlfCZqSBVYC1Skp+GdRrPQAkh6FyQJLwWGe0Rzo
        y1Kzwk4jlQInBRcpPHQykkp4WauowDHhaZM2HtpxInha9sZxegKwsQThQQ+a8tmhRixR78tn9kuZ
        /zB+xnvku4628XaIX/exqx4v4pB+ZDMFwbNd07bNoW/TuKrC5BWq1A/ZTOI2wN7GUF/ud/eRt+Ae
        azyx9nzqMYtu03NPeO44y76OaBHZb32GstBu+6FJX3Yf0CKfn6Z8bbLj8fj5+BMAAP//AwC6Wsab
        TwUAAA==
    headers:
      content-encoding:
      - gzip
      content-length:
      - '745'
      content-type:
      - application/json; charset=UTF-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
