inputs = {
  nmae = "store"
}
