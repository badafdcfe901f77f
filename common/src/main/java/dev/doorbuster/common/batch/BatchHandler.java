package dev.doorbuster.common.batch;

import dev.doorbuster.common.attempt.Answer;
import java.util.List;
import java.util.function.Function;

/**
 * A service's way of answering one kind of batch; each is a bean.
 *
 * @param answers gives each request, in order, the answer that its ordinary route would
 */
public record BatchHandler(RequestBatch.Kind kind, Function<List<RequestBatch.Member>, List<Answer>> answers) {}
