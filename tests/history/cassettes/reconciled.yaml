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
    uri: http://google/v4/users/me/dataTypes/floors/dataPoints:reconcile?filter=floors.interval.start_time+%3E%3D+%222026-03-11T00%3A00%3A00Z%22+AND+floors.interval.start_time+%3C+%222026-03-13T00%3A00%3A00Z%22&pageSize=10000&prettyPrint=false
  response:
    body:
      string: !!binary |
        H4sIAAAAAAAA/6pWSkksSQzIz8wrKVayigYAAAD//7yVTW+DMAyG7/sZPoNkJ3youe+8w7rLbqhN
        VSQKEoRKVcR/nwHBwsYOS2klDnzEb+wn9ouFU1FVdQPKQl4aXV+zor9vTFabfX7RoECgSEKUIYm9
        QIX99QnBuOTDHN5Op0YbXheKWCA2/EmXx9XYeIrlBeuRh/yaF+/fm1s4ZoaTsHDTWQ2qzyWAS1Wa
        MygZ8NcbKBJdAGZI1sK5avtySHb8cpB7nbK5Q4z3zMvWaFaOsRukq7bsqxbATy/2fxxpp2hiMaBe
        p/EXx/kMnsBROKUTl74h1AVH8uKYqMiXI6VKTrGP57hzMEabYkRHWS5704sp3sEUH8eUfs+4YAOY
        x3IbqLPcJiQl+5WnW2Kk+CBGp924O9dIuk0kvNtzTZmcM0oWEy99Jn6wPl+myOb9NKaU+prlCkZK
        HYw//kDjlH8BAAD//7ySPWvDMBCG9/yMm224O+GUaM+coe7SzSQyETgS2HIgCP/3ntSkNcVLTcim
        Q+99Pe9FaDvv+wF0BOuC6a9Nl95DaPpQ24sBDYy8LVGVRDUrzagRP6H4lnyE46FtBxNEV3LFiIN8
        GXf6m8s1psR7rgiWM4/2arv33+YRTk2QISLcTNODdOdtARfvwhm0KuT3BppoKiDkYSOc/ZjWoSSz
        bgxGAsZJFLn2/jHa+spvU67mR5e2JpBoE//JccYio16mscBRPEBdvZCjeiY6cezHlEpMSa7cOfIa
        jrTT9GCxguMr75Fnq9NT71EcmnFUmeMXAAAA//+cT70KgzAQfpebIySRlJK9c4fapdAhaMSAJhBP
        QULevReLdHEq3HDc93sJ+jGEOINO4DzauJqx7DOaiI2bLGiQXF4qXldCNEJpzmlewL6UJ7b3vp8t
        Eq+SSnI+E2R9d6pVh5YI58rWrW58/MITdAapRILNmgi6dGEwBY8D6JoRuoEWIjPAvWyCISzlnWum
        2+52O8r870WJzi9oyVfxvDuHxZefJeT8zh8AAAD//wMAs378NPcMAAA=
    headers:
      content-encoding:
      - gzip
      content-length:
      - '782'
      content-type:
      - application/json; charset=UTF-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
