package dev.doorbuster.common.web;

import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.StrictJson;
import jakarta.validation.Validator;
import org.springframework.stereotype.Component;

/** Reads the body of a request in a batch, as {@code @Valid @RequestBody} does on its ordinary route. */
@Component
public class ValidBodies {
    private final Validator validator;

    ValidBodies(Validator validator) {
        this.validator = validator;
    }

    /** A request whose body is not valid is sent by its ordinary route, which explains what is wrong. */
    public <T> T read(RequestBatch.Member request, Class<T> type) {
        try {
            T body = StrictJson.read(request.bodyBytes(), type);
            if (validator.validate(body).isEmpty()) {
                return body;
            }
        } catch (ProblemException malformed) {
            throw Outcomes.sendAlone();
        }
        throw Outcomes.sendAlone();
    }
}
