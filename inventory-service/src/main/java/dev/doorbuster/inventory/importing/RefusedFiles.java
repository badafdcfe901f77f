package dev.doorbuster.inventory.importing;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.common.web.Responses;
import org.springframework.core.annotation.Order;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import tools.jackson.databind.node.ObjectNode;

/** Answers a file that has errors with a list of them. It comes before the advice that handles every other exception. */
@RestControllerAdvice
@Order(0)
class RefusedFiles {
    @ExceptionHandler
    ResponseEntity<byte[]> refuse(ImportErrors.FileRefused refusal) {
        Problem problem = Problem.invalid(String.valueOf(refusal.getMessage()));
        ObjectNode document = (ObjectNode) StrictJson.MAPPER.readTree(problem.toJson());
        document.put("errorCount", refusal.count).putPOJO("errors", refusal.listed);
        if (refusal.system != null) {
            document.put("system", refusal.system);
        }
        if (!refusal.columns.isEmpty()) {
            document.putPOJO("columns", refusal.columns);
        }
        return Responses.of(Answer.of(problem.status(), document));
    }
}
