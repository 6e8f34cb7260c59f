if (requireNamespace("tinytest", quietly = TRUE)) {
  options(cadlag.threads = 2)
  tinytest::test_package("cadlag")
}
