version: 3
projects:
  - name: api
