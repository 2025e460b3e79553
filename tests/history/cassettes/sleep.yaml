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
    uri: http://google/v4/users/me/dataTypes/sleep/dataPoints?filter=sleep.interval.end_time+%3E%3D+%222026-03-11T00%3A00%3A00Z%22+AND+sleep.interval.end_time+%3C+%222026-03-13T00%3A00%3A00Z%22&pageSize=25&prettyPrint=false
  response:
    body:
      string: !!binary |
        H4sIAAAAAAAA/6pWSkksSQzIz8wrKVayigYAAAD//8RYXU/bMBR936+Y8lxobCdtkrdQAq1WoCLp
        0DYhZKUuRDQfSlw2hPrfd50PEzbWfFBpD5VofH1yfO+5tz68KBENmWIp24yl2RCpeGSaJsYaMUe6
        NkIGHq4op95zwrJhtmEsyb8v4iDi2XAMUcbYGBGdIGTARzeVgSI2uPE29QH3RUmZH6erILq/YPwh
        XsGrFrbrzr468293F47tLq+dU7GJPQXFhnWchmfU53EqYqdXl46yGyg0STaBT3kQRwI1of4jvWeX
        BXk/Do/ZLxomG3acPMQREzuSDeUCC1Cmjj33pneTq8tLZ+KJxfwoAgjOwdInuhF/Z5ym3AvyfGDI
        xJFKjhD21LGlEktVvwPNPGTJ/av1OmMcoI+wjlU1gyUWrf7eizQLjcq9EPDeTmDDIb2ANZmLzEyK
        19yzTLF+/C9SkpPtzh1noexuB0rIOBW1FakKaRC5Qg6KxdMtExndhiFNn/PFINpyls2KiAVLg7zu
        GiFwtLBYtMsKKG+f/qSPIhOqzIFbwUIqyjSVlCQUxBcgfryNRE0Q0N3tdoNPLwdQN9GgE8baGBmI
        GEDrg+peBRkI87kUrlOI9vMJjVZ/aPZs5p3M+mgV4Q9oVW2rVdezzx1XlqlBqr05Qe/h6jz/6J9X
        qd7YX8Ss2NczEqxrIwMR3dyfHElkPjufisrtIyLBOhMxLEIskk+jpoyc5q27h0cNqzMPkY2DJaQG
        1oMIakvk2rnYWxfTklB9aIxb1sVuVCoQqcB6ENG1AxZGgnUlAqmEdjuMUutYPXho+qESAkQkWA8i
        esNlQM6QBqUCDQnVmQZ6vc80TZBGpaIaWA8iuLpYNRFpnKlARIL1IEKMlgppmqnAQ2L14KHDZbPV
        bG+TEAnWmQi2sNaydZuUWoPqQYO0pdGsVJhFFVgPIvrhRgi2JFhnItAv1Q9DU8s0KrWG1YMHaXsv
        a1Yq3GcqsM5EwGB1+vUHI5M9xCm3hdWIwJfutVli3MOE6+f9YG91rKZalerd77LA06axz7KMgY0W
        tiv3o2AUXU75Fs6huMvJxHFOwVG3c2RIOJrKka3BCd9AUpZg6nIHVi548RndbKRhQ8KcVXsqF0cM
        rfa0dHFEPIOCCobv2Lj8EiSh4J15fGXitPyiVlq+QkL1WKyOALwKNurBue7rsaZgXIW+wRWzqx5p
        1EEh8hbS6KeMcva+tRfKO8aqZoyR+O/ANgF32CZUmNPfAAAA///EklFvmzAUhd/3M/ycNMYhNPCG
        MqpUSpNo0EnrVFUWuUmtYhvZpltV8d93L2Stpu69b8A95/j4u7wyIzWwjHUenJ9FXCRpmgoRz9Nk
        ESfRUswOMsjqpQU/8w1AO7zvrTLBzy5RtUxiEafz5SUXEY8FmzAylLZzNea+Mge1dQdlTjcQHu0B
        j9rnZXn9vdj8eLgp8vL2W/GVTPCsRsPROn0l62Adade7bcH6CZNt26haBmUNpbayfpIn2I7la6sv
        4LfUbQMX7aM1QI62kYGyMGVd5Jtq/bDabbfFqqLhcBUKwnuAe5YNPfsgXajUwEMgiSmfT6Oo4km2
        iDLO77DmILkN9e549BAweioWgnOPIzCHj95o/u5Fwf+c2CYgXsxabYjMajzmBJ5lPz+r1FunvNwU
        xZ719xOmIUjaLaHSUpmSfgeWBdcBEe20lu5lGCrTBfDXo2IPTg17jwXHq+lxmJ83wP79+ks+EQkS
        ImpkUP6NRRRnTOdKb1GoH0Nq2xnaSYR1+76ffPkDAAD//7SXbU/bMBDHv8rk17DazkMTvwsQWDXY
        KpIObROarNaFaE1SJQ4DIb77zkljgjbqJGMSL0p89/fP57N994gyngrEUFWKopwQTF3f9ym1Ld91
        bJd4dLLikscPW1FOyo0Q2/r/eZ5kspxMwcpzp+Bkedgntk99dICUQ5RXxRJ0H1EhlnmxSrKbCyFv
        8xVMNQ+iaPYlPP/64yIMosVleKKcxF3SOKyScrvhD58arvCep9uNeHfEsxV6OkAwJNd5kYLO6Sw+
        msXqYw2mJgMqUdzxjfpdSl7IOKlXRwHxEFuHhMR4yjCGv28waW2ykMvP63UpJEgeUodiXMKQyFZ/
        +hKL2c7OFwz+5gk0EoIFWlEcnIVRM8uNKBH7/l+Y1Ho8ZtXreYVJIwVXwccQArYXpBUbGhwAMQVH
        g5zPzj6ondsHosUGg3gM2/t3SYOchOF8L0dHawQHbTPNtDPmgHhMi40AsayeKXIZXhjioaVGYNhW
        z30xZ6rHtNhgEJ9Ru2c8zBvTERsB4jg9QYyZ6jOtNZSDYEbaY//PmdoVGwFiuT1TxJCpgKGlRmDY
        tOe+GDMVQLTYYBDCcF8QY6aSjtgIEKIeTvVqmjLElKnAobVGcFhvGRAtNgLEeaM7FeKhpQZjUIYN
        FYl+68yZ2hEbAWKTnkfGnKmUabERIM5bvf6EMq01mMNiFOLZ68SYA9IRGwGiSynT0a3v1GsojG/z
        Qga/+E+RQeW+t3aF6w3W2dSfg9HAt+8h2mUvwKVCctVjqCI/5UkWqbYEMVlUAvqDIl+KshTQaDQf
        gAmq70hyWcE6ULQ4Pg7DE+g5VN9QpSkvHmqhJKukKGeN2lwUSd2r2NiBGy9tBoM1dBdXEJQFTIfw
        80Ccn/LNJti1Ich7HtHfLFe1Rq2QiixIWC582wG2KNAl7BqIZsXaqbVf5lWmehW7rtN2tk0GdW0p
        mYJ4a+x1jesLums77Zq+0FUJ8cJShaMVBctriOKyEFyK17ul9xTb3pSop6Pawsb1MX0C5d8AAAD/
        /wMAFMWhoQQjAAA=
    headers:
      content-encoding:
      - gzip
      content-length:
      - '2120'
      content-type:
      - application/json; charset=UTF-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
