package dev.doorbuster.common.web;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.StrictJson;
import java.util.Arrays;
import org.apache.catalina.connector.ClientAbortException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Answers every exception with a problem document. Only a fault of our own is a 500. */
@RestControllerAdvice
class ProblemAdvice {
    private static final Logger log = LoggerFactory.getLogger(ProblemAdvice.class);
    private final FaultLog outages = new FaultLog(ProblemAdvice.class);

    @ExceptionHandler
    ResponseEntity<byte[]> answer(Exception fault) {
        return Responses.of(Answer.of(problemOf(fault)));
    }

    /** A client that has gone, as that of every event stream does in the end, needs no answer and is no fault. */
    @ExceptionHandler({AsyncRequestNotUsableException.class, ClientAbortException.class})
    void gone() {}

    private Problem problemOf(Exception fault) {
        if (NestedExceptionUtils.getMostSpecificCause(fault) instanceof ProblemException raised) {
            return raised.problem();
        }
        if (fault instanceof HttpMessageNotReadableException) {
            return StrictJson.explain(fault.getCause());
        }
        if (fault instanceof MethodArgumentNotValidException invalid) {
            return Problem.invalid(
                    invalid.getFieldErrors().stream().map(error -> error.getField() + " " + error.getDefaultMessage()));
        }
        if (fault instanceof MethodArgumentTypeMismatchException mismatch) {
            Class<?> type = mismatch.getParameter().getParameterType();
            return Problem.invalid(mismatch.getName()
                    + (type.isEnum()
                            ? " must be one of " + Arrays.toString(type.getEnumConstants())
                            : " is not valid"));
        }
        if (fault instanceof org.apache.tomcat.util.http.InvalidParameterException) {
            return Problem.invalid("The query or form is not valid percent-encoded UTF-8, or has too many fields.");
        }
        if (fault instanceof HttpMediaTypeNotSupportedException) {
            return Problem.ofStatus(415, "Content-Type must be application/json.");
        }
        if (fault instanceof ErrorResponse refused) {
            return Problem.ofStatus(
                    refused.getStatusCode().value(),
                    String.valueOf(refused.getBody().getDetail()));
        }
        if (Outage.is(fault)) {
            outages.warn("Redis or MySQL did not answer", fault);
            return Problem.unavailable("A data store");
        }
        log.error("Unexpected fault", fault);
        return Problem.internal();
    }
}
