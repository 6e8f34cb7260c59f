/* Encodes calcium frames as they arrive, with a MUTATE model that has no inputs.
 *
 *   acquire | encode_calcium MODEL
 *
 * A frame is a float32 for each cell, in the machine's byte order. For each it prints a line: the
 * latents, and then the frame's log-likelihood, which falls when the recording leaves the model. */
#include <stdio.h>
#include <stdlib.h>

#include "cadlag.h"

static void check(cadlag_error *error) {
    if (error) {
        fprintf(stderr, "error: %s\n", cadlag_error_message(error));
        cadlag_error_free(error);
        exit(EXIT_FAILURE);
    }
}

int main(int count, char **arguments) {
    if (count != 2) {
        fprintf(stderr, "usage: encode_calcium MODEL < FRAMES\n");
        return EXIT_FAILURE;
    }
    cadlag_mutate *model;
    cadlag_mutate_stream *stream;
    check(cadlag_mutate_open(arguments[1], CADLAG_BACKEND_NATIVE, NULL, &model));
    check(cadlag_mutate_stream_new(model, 0, &stream));
    size_t cells = cadlag_mutate_channels(model), size = cadlag_mutate_latents(model), bytes;
    float *frame = calloc(cells + size, sizeof *frame), log_likelihood;
    if (!frame) {
        perror("error");
        return EXIT_FAILURE;
    }
    float *latents = frame + cells;

    while ((bytes = fread(frame, 1, cells * sizeof *frame, stdin)) == cells * sizeof *frame) {
        check(cadlag_mutate_stream_push(stream, frame, cells, NULL, 0, latents, size,
                                        &log_likelihood));
        for (size_t at = 0; at < size; at++) {
            printf("%.5f ", latents[at]);
        }
        printf("%.5f\n", log_likelihood);
        fflush(stdout);
    }
    if (bytes > 0) {
        fprintf(stderr, "error: the input ends within a frame of %zu cells\n", cells);
    }
    free(frame);
    cadlag_mutate_stream_free(stream);
    cadlag_mutate_free(model);
    return bytes > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
