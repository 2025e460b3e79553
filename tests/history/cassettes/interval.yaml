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
    uri: http://google/v4/users/me/dataTypes/altitude/dataPoints?filter=altitude.interval.start_time+%3E%3D+%222026-03-11T00%3A00%3A00Z%22+AND+altitude.interval.start_time+%3C+%222026-03-13T00%3A00%3A00Z%22&pageSize=10000&prettyPrint=false
  response:
    body:
      string: !!binary |
        H4sIAAAAAAAA/6pWSkksSQzIz8wrKVayigYAAAD//9yW32vCMBDH3/dXjHtWSNJaZ96UdSDMbax1
        sL2M0EYN9Ie0USbF/33Xil1h7UutMgd9yvW+l9wnd5cMfKGFE28STwLPIJFenPgqWs6kXsU+cHgZ
        O870zX58/5zZY2f+at9DD3y5VQcHX6XrQOyeRIj+YH+JcB3I24mIfNj3AE16ESchmh6m7mTq5osi
        0Epv/CKeirRMtiLIY6daJNpVhRAjzOoTo0+Zywgn+feBcYtf5tp7XixSqVG1zwaMkBRNMvJrfQdH
        X/yh3tNTWxU4P8GzPCfF7nZSJMDzvfQgjCO9Am7g4cUOOGV4El1sNoMV5i/FNWOPi4WcfdzNCWIY
        U0UbLVF5QPa59FKoaKaCAMNi2nAdLDKyAE03RZy/DZKOOD3CaAGyvAQXAMkquaeY+w6pNoA0iHl3
        NSAtbrYFSYfcOPqeH+SowtHslCOpKBtN1XlNUMkJUMn5oNLfbZZhDy47YzdUS7n/gdLAmdVyYhKT
        4004TNuO67MOZbWMWOsCrVOmlUtiNTTdETXNa2m6xfhrC5XgC+JiUOmw7cCs4UiHFY6Nz6Cy0X4D
        AAD//9RTwU4CMRC9+xVmzpC0XVilN4hrQiJq3MVEL6bZFmjS7ZJuIZIN/+5sFSRmLxJC9NjOvPem
        815rkMKLtFy5XAGvwam8dFLb+UT5RSmBw+MwTcfPyd3L2yQZptOn5AY6INVafwKkrpZGbO5FgXhI
        3kWxNOpyJKyEbQew5GelK7B0O85G46y5FMZrv5JBT1uv3FqYRrvywvlMByJGWNwlUZfSjEWcEU7I
        K+qGlqnPH2azSnlk7bI+I6TCkrLyJ5ZlpAF+YbGhHZnrtTbpt3jd7CRMt1HCAaqzuANFaf0CeISP
        FxvglOJLfBi2hgXur8K7pk3blVd4YGSLHYE72Y12PPPVtmGbC20n2hiUxbWhCESkdw1YugjUf9zI
        AzN+ZySGgPD+GY2MTukdRmafij6motXImAzi/2IkHXC6M+MII8/5I9nB7ulJfyRGpNXIAe31gpEf
        AAAA//+cUE1rhDAQ/StlzgrRRWlz26UWhNqW6hZaKCWYuAZiXOIoFcl/72hZetlTYU5v5n3MW0AK
        FGU/uloBX8CpundS21OhsO0lcHjZl2X+lj2+fxXZvjy+ZvcQgFST/iVIPZyNmJ9ER3zIvkV3Nurm
        IKwEHwCtsOldR6uHvDrk1QoKgxpHuflpi8pNwqzeAwqHld6EYhanIduFUVRFCWeM5oN8t5Mj1s9N
        Mygk1TBOYsYGWikrr3KTC5cOrjNrPWlT/pkvaydbulkJB3zNEkDXW2yB7+h5MQOPIvoEt7ALtNTf
        APzWE7apZZcw/9ciR21HVKSbML8qn4S2hTaGTKk0wiFldyl4/+l/AAAA//8DAC63hEgBEgAA
    headers:
      content-encoding:
      - gzip
      content-length:
      - '1080'
      content-type:
      - application/json; charset=UTF-8
    http_version: HTTP/1.1
    status:
      code: 200
      message: OK
version: 1
