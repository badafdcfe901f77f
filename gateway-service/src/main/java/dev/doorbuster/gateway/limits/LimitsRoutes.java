package dev.doorbuster.gateway.limits;

import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.StrictJson;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Validator;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

@RestController
@RequestMapping("/api/v1/admin/limits")
class LimitsRoutes {
    private final LiveLimits limits;
    private final Validator validator;

    private final TokenVerifier tokens;

    LimitsRoutes(LiveLimits limits, Validator validator, TokenVerifier tokens) {
        this.tokens = tokens;
        this.limits = limits;
        this.validator = validator;
    }

    @GetMapping
    Limits read(ServerHttpRequest request) {
        require(Access.ADMIN_READ, request);
        return limits.now();
    }

    @PutMapping
    Mono<ResponseEntity<Limits>> replace(
            @RequestBody(required = false) byte @Nullable [] body, ServerHttpRequest request) {
        require(Access.ADMIN_WRITE, request);
        Limits wanted = StrictJson.read(Objects.requireNonNullElse(body, new byte[0]), Limits.class);
        Set<ConstraintViolation<Limits>> violations = validator.validate(wanted);
        if (!violations.isEmpty()) {
            throw Problem.invalid(violations.stream().map(each -> each.getPropertyPath() + " " + each.getMessage()))
                    .raise();
        }
        return Mono.fromSupplier(() -> limits.replace(wanted))
                .subscribeOn(Schedulers.boundedElastic())
                .onErrorMap(
                        DataAccessException.class,
                        fault -> Problem.unavailable("Redis").raise())
                .map(stored -> ResponseEntity.ok()
                        .contentType(MediaType.APPLICATION_JSON)
                        .body(stored));
    }

    /** Like every service's routes, these do not rely on the edge alone. */
    private void require(Access access, ServerHttpRequest request) {
        access.check(tokens.verify(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION)));
    }
}
