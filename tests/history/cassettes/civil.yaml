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
    uri: http://google/v4/users/me/dataTypes/hydration-log/dataPoints?filter=hydration_log.interval.civil_start_time+%3E%3D+%222026-03-11T00%3A00%3A00%22+AND+hydration_log.interval.civil_start_time+%3C+%222026-03-13T00%3A00%3A00%22&pageSize=10000&prettyPrint=false
  response:
    body:
      string: !!binary |
        H4sIAAAAAAAA/6pWSkksSQzIz8wrKVayigYAAAD//+xUTWvjMBS892fonBBZn5ZvbWnB4OyWrXPZ
        m4iVRGBLRZIDweS/75PZbS89tFC6OQR8ENK8efPGw5uQ04NBFRqjCXFVYCKUUoQwqgRnoijJqtNJ
        t6cXE1eHUxd0st4te7+f75+8dSmuJKBLKSlVHEvJOCUCLVAufPZj2AL/hILZ+tBZt1+bdPAdtFzf
        /tjcNgB86XXa+TDA3WPd3tUtOi/Qa7PG73M9NDLhqPt8jkmH1NpZOAHJS0yXBWmxrDCG7zdwzpBN
        2v7c7aJJwLwknGAc4cm47v3a4m8tAN6v3Nqj7Z/fmk95xnm6k9EBVVnLAg3epQOqaHbghKqCwDRp
        Fjud4TiTPPzT8GkKNFg3JhOB+Jzp9OBHl+69i+NgwNYJAH1vewt2AYhjvJh/7lPwR9uZbuNstmNd
        N03d1O3DL5RpbqYvDEKBMeGcMMw4U2D4NQgXEARKvz8IvBCUYc6lgp1wDcJlbIT/EQQlmShFWTKm
        SnkNwmUEgfDv3wiKkpIKQYkiorwG4TKC8NGN8AcAAP//lFE7b8MgEN77M5htGUji15ZWqWTJaaPG
        WbohgxMkDBHgSJaV/94D9bFkKWI4Hd/rjgVpNgpUo8kJ6zKCaV5VFaXrVZVv1jkpacaZZ918FS67
        zNwyL41OlTnH/sFI7V1WALrMcYXLdVWURQkHJSgQj2ayPegvyIreWC71eS/8xXCw3G/fTtsWgFfF
        /GDsCL3XpntuOnRP0K9Za86BD0bC3pgKtfPM+k7G4BQip3iVEtLhosYY7idoRsjJ9+/D4IQH5ZRu
        KMYOnoTmj7nkmwuAx8xe3qQ6/pkvYcY43SyYRXXIkqDRaH9B9SpsYEY1ITCNj2GXO5RRZPeT4d8S
        aJR68sKB8D3IsdFM2r8Y7aZRwFoXACgllYR1AYhucBI/92DNTXLBT1qGdeybtm3aptt9oCDz9AUA
        AP//lFFNa8MgGP4vnhOiJrVNbt3oIJBuZU0vgx0k2lYwWtQUQsh/32vYx6WXgYcXfb7exwkZ3ktU
        ocFL5zOCKSvLktIiL9mqYGRDM8EDb8eb9Nl1FI4HZU2q7WW5P1hlgs/WgN4wVhBGCSswJSRHCYrE
        ox1cB/oTcrKzTihz2ctwtQIs99vX07YB4E3zcLauh7uXun2qWzQn6NessZfIByPp7lzH2QfuQquW
        4BQipzhPCWnxusIYzgdoLpBT6N7OZy8DKKd0RTH28CSNeMwl31wAPGZ26q708c98ijsu242SO1TF
        LAnqrQlXVOWxgRFVhMA2YQk7zTAuIrufDP+WQL0yQ5AehOcox3s7mPBsjR96CbVOANBaaQV1AYiu
        cLJ87sHZuxJSnIyKdezrpqmbut29I5D5nL8AAAD//wMA9HQi+k4OAAA=
    headers:
      content-encoding:
      - gzip
      content-length:
      - '1067'
      content-type:
      - application/json; charset=UTF-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
