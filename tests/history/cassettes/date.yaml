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
    uri: http://google/v4/users/me/dataTypes/daily-resting-heart-rate/dataPoints?filter=daily_resting_heart_rate.date+%3E%3D+%222026-03-11%22+AND+daily_resting_heart_rate.date+%3C+%222026-03-13%22&pageSize=10000&prettyPrint=false
  response:
    body:
      string: !!binary |
        H4sIAAAAAAAA/6pWSkksSQzIz8wrKVayigYAAAD//2yPTYvCMBCG7/srZM49aEWF3JTNYsFKaarL
        nmS2GTXQJpKmskX633eisKc9DbzD8348QGNA5XpfE4gHeKqd18ZecgpXp0FAsVYqO8rd1ymXa3Uo
        5TskoOluXoA23a3BYY8t8yB/sL01NNmg1TAmwK9wdr7l10dWbbIqihpNM5TUBY7ZEvpQYniGc5Xn
        HVgEkU7TZQKts+EKYh6xAcQsZYNvwtAV5HNj+0jAYhU7/WfLMzAujNtqbOqeCxln/9Z9ZtX2pHZS
        FjCOY/L2CwAA//9sj01rwkAQhv+KzDkHP6iFvSndYsCUkE2VHkTG7LQuJLuy2YhB9r931kJPngbe
        4Xk/7qAxoHKDbwjEHTw1zmtjfwoKZ6dBQLlSKt/J7dexkCv1Wck3yEDT1fwB2vSXFscP7JgHecPu
        0tJkjVZDzIBf4dv5jl/veb3O6yRqNO1YUR84ZkPoQ4XhEc5VHndkEcR8Ol9m0DkbziAWCRtBzGZs
        cCIMfUm+MHZIBLy8pk7PbHkGpoVpW4NtM3Ah4+z/un1eb45qK2UJMcZD/AUAAP//AwAR0d9SLwIA
        AA==
    headers:
      content-encoding:
      - gzip
      content-length:
      - '457'
      content-type:
      - application/json; charset=UTF-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
