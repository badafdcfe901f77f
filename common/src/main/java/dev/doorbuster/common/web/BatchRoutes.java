package dev.doorbuster.common.web;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.batch.BatchHandler;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.common.request.StrictJson;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Hands a gateway's batch to the handler of its kind. */
@RestController
class BatchRoutes {
    private static final Logger log = LoggerFactory.getLogger(BatchRoutes.class);

    private final FaultLog outages = new FaultLog(BatchRoutes.class);
    private final Map<String, BatchHandler> handlers;

    BatchRoutes(List<BatchHandler> handlers) {
        this.handlers = handlers.stream()
                .collect(Collectors.toMap(handler -> handler.kind().name(), handler -> handler));
    }

    @PostMapping(RequestBatch.PATH + "{kind}")
    void answer(@PathVariable String kind, InputStream body, HttpServletResponse response) throws IOException {
        BatchHandler handler = handlers.get(kind);
        if (handler == null) {
            throw Problem.notFound("kind of batch").raise();
        }
        List<RequestBatch.Member> requests =
                StrictJson.read(body.readAllBytes(), RequestBatch.class).members();
        List<Answer> answers;
        try {
            answers = handler.answers().apply(requests);
        } catch (RuntimeException fault) {
            answers = Collections.nCopies(requests.size(), afterFault(fault, requests));
        }
        byte[] reply = RequestBatch.writeReply(answers);
        response.setContentLength(reply.length);
        response.getOutputStream().write(reply);
    }

    /** If one request may have caused the fault, each is sent again by itself, so that only that one fails. */
    private Answer afterFault(RuntimeException fault, List<RequestBatch.Member> requests) {
        if (fault instanceof ProblemException refused) {
            return refused.problem().status() == 503 ? Answer.of(refused.problem()) : RequestBatch.SEND_ALONE;
        }
        if (!Outage.is(fault)) {
            log.error("Unexpected fault", fault);
            return RequestBatch.SEND_ALONE;
        }
        outages.warn("Redis or MySQL did not answer", fault);
        // A sale's orders all wait for the same row, so sending them alone would not help. Carts have different
        // products, and perhaps only one cart's is locked.
        boolean ofCarts = requests.stream()
                .allMatch(request -> Ids.saleOf(request.orderId()).isEmpty());
        return ofCarts && fault instanceof PessimisticLockingFailureException
                ? RequestBatch.SEND_ALONE
                : Answer.of(Problem.unavailable("A data store"));
    }
}
