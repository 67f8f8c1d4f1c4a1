services = {
  api    = { keep = 50 }
  worker = {}
}
