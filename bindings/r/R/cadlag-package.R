#' @details
#' The package loads the cadlag C library on first use, from the file that the variable
#' `CADLAG_LIBRARY` names or else from the system's library path.
#'
#' Positions count from 1, and the matrices of a process are `[target, source]`. Long calls use
#' `getOption("cadlag.threads")` threads, by default one for each core, and Ctrl-C ends them. No
#' result depends on the number of threads. Errors have the class `cadlag_error`, and one such as
#' `cadlag_invalid` or `cadlag_undefined`.
#'
#' Events, processes and models live in the library. The garbage collector frees them, and `close()`
#' does so at once. [saveRDS()] does not keep them: use [write_events()] and [write_process()].
#' @useDynLib cadlag, .registration = TRUE, .fixes = "C_"
#' @importFrom stats coef logLik predict residuals simulate
#' @keywords internal
"_PACKAGE"

#' The library and its objects
#'
#' `cadlag_version()` is the version of the C library. `check_backend()` fails, naming what is
#' missing, unless a back end runs. `as_json()` is the text of a process, a MUTATE model or an
#' evaluation. `close()` frees an object at once.
#' @param backend `"native"`, `"onnx_cpu"` or `"onnx_cuda"`.
#' @param device CUDA's number of the device.
#' @param memory_limit The most bytes of device memory; 0 for no limit.
#' @param x,con An object of cadlag.
#' @param ... Not used.
#' @return A version, a string, or `NULL`.
#' @examples
#' cadlag_version()
#' as_json(poisson_process(2))
#' @export
cadlag_version <- function() numeric_version(.Call(C_version))

#' @rdname cadlag_version
#' @export
check_backend <- function(backend, device = 0, memory_limit = 0) {
  invisible(.Call(C_backend_check, backend, memory_limit, device))
}

#' @rdname cadlag_version
#' @export
as_json <- function(x) {
  switch(
    class(x)[1],
    cadlag_mutate = .Call(C_mutate_json, x),
    cadlag_evaluation = .Call(C_evaluation_json, x),
    .Call(C_process_json, as_process(x))
  )
}

#' @rdname cadlag_version
#' @export
close.cadlag_handle <- function(con, ...) invisible(.Call(C_close, con))

#' @rdname cadlag_version
#' @export
print.cadlag_handle <- function(x, ...) headline(x, "<%s>", class(x)[1])
