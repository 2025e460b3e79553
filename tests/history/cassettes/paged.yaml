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
        SnkNwmUEgfDv3wiKkpIKQYkiorwG4TKC8NGN8AcAAP//lFE7a8MwEP4vmm0iyW9vaUnB4LShcZZC
        B2GdE1FbCpIcGkz+e8+mjyVLhYbj9L3uNBEtBiAlGR1Yt2KUp0VRcB5HRZrEKcv5SgovmusZ3Op0
        lVZ4ZXTYm+PS3xmlvVtliM5TWtA8LrI8y/GQgMzEvRlti/oTsdAaK5U+bsGfjETL7fr5sK4ReO6F
        74wdsPdUNQ9VQ24B+TWrzXHmoxHYi+jn2nlhfaOW4BwjhzQKGWtoVlKK9w01F8jBty9d58CjcsgT
        TqnDJ9DyPpd9cxFwn9mqi+r3f+bTPOMy3RWEJeWcJSCD0f5EymjewJWUjOE0fgk73bBcRDY/Gf4t
        QQalRw8OhW+znBjMqP2j0W4cANc6IaDvVa9wXQjiCQ2Wz91Zc1ES5EGreR3bqq6rumo2rwRl3gOi
        4dPvxBEa8wEaAWesQ57LLmG5bONIprHMoUi6NktBpIIVbduR2xcAAAD//wMAobuKqn0MAAA=
    headers:
      content-encoding:
      - gzip
      content-length:
      - '794'
      content-type:
      - application/json; charset=UTF-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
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
    uri: http://google/v4/users/me/dataTypes/hydration-log/dataPoints?filter=hydration_log.interval.civil_start_time+%3E%3D+%222026-03-11T00%3A00%3A00%22+AND+hydration_log.interval.civil_start_time+%3C+%222026-03-11T00%3A00%3A01%22&pageSize=10000&prettyPrint=false
  response:
    body:
      string: !!binary |
        H4sIAAAAAAAA/6pWSkksSQzIz8wrKVayigYAAAD//5RRO2/DIBDe+zOYbRlI4teWVqlkyWmjxlm6
        IYMTJAwR4EiWlf/eA/WxZCliOB3f644FaTYKVKPJCesygmleVRWl61WVb9Y5KWnGmWfdfBUuu8zc
        Mi+NTpU5x/7BSO1dVgC6zHGFy3VVlEUJByUoEI9msj3oL8iK3lgu9Xkv/MVwsNxv307bFoBXxfxg
        7Ai916Z7bjp0T9CvWWvOgQ9Gwt6YCrXzzPpOxuAUIqd4lRLS4aLGGO4naEbIyffvw+CEB+WUbijG
        Dp6E5o+55JsLgMfMXt6kOv6ZL2HGON0smEV1yJKg0Wh/QfUqbGBGNSEwjY9hlzuUUWT3k+HfEmiU
        evLCgfA9yLHRTNq/GO2mUcBaFwAoJZWEdQGIbnASP/dgzU1ywU9ahnXsm7Zt2qbbfaAg8/QFAAD/
        /5RRTWvDIBj+L54Toia1TW7d6CCQbmVNL4MdJNpWMFrUFELIf99r2Mell4GHF32+3scJGd5LVKHB
        S+czgikry5LSIi/ZqmBkQzPBA2/Hm/TZdRSOB2VNqu1luT9YZYLP1oDeMFYQRgkrMCUkRwmKxKMd
        XAf6E3Kys04oc9nLcLUCLPfb19O2AeBN83C2roe7l7p9qls0J+jXrLGXyAcj6e5cx9kH7kKrluAU
        Iqc4Twlp8brCGM4HaC6QU+jezmcvAyindEUx9vAkjXjMJd9cADxmduqu9PHPfIo7LtuNkjtUxSwJ
        6q0JV1TlsYERVYTANmEJO80wLiK7nwz/lkC9MkOQHoTnKMd7O5jwbI0fegm1TgDQWmkFdQGIrnCy
        fO7B2bsSUpyMinXs66apm7rdvSOQ+Zy/AAAA//8DAFxKBLUhBAAA
    headers:
      content-encoding:
      - gzip
      content-length:
      - '666'
      content-type:
      - application/json; charset=UTF-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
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
    uri: http://google/v4/users/me/dataTypes/hydration-log/dataPoints?filter=hydration_log.interval.civil_start_time+%3E%3D+%222026-03-11T00%3A00%3A00%22+AND+hydration_log.interval.civil_start_time+%3C+%222026-03-13T00%3A00%3A00%22&pageSize=10000&prettyPrint=false&pageToken=page-28df518dc43d64d8e95fc76ea6a19ccf
  response:
    body:
      string: '{}'
    headers:
      content-length:
      - '2'
      content-type:
      - application/json; charset=UTF-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
