package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.common.problem.RequestId;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.gateway.cors.AllowedOrigins;
import dev.doorbuster.gateway.metrics.RequestMetrics;
import dev.doorbuster.gateway.pages.PageCache;
import dev.doorbuster.gateway.pages.PageKey;
import dev.doorbuster.gateway.pictures.PictureCache;
import dev.doorbuster.gateway.ratelimit.Allowance;
import dev.doorbuster.gateway.ratelimit.RateLimiter;
import dev.doorbuster.gateway.rush.Rush;
import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Takes every request from Reactor Netty. It checks the size, the identity and the rate limits, in that order, and
 * then picks who answers. Most of a rush is answered without WebFlux, whose exchange would cost more than the answer.
 */
@Component
record RequestPipeline(
        TokenVerifier tokens,
        RateLimiter limiter,
        AllowedOrigins origins,
        Rush rush,
        PageCache pages,
        PictureCache pictures,
        BatchedRoutes batched,
        WebFluxRoutes webFlux,
        RequestMetrics metrics,
        RequestReports reports,
        Clock clock) {
    private record ServerTime(Instant now, long epochMillis) {}

    Mono<Void> handle(ClientCall call) {
        if (AllowedOrigins.isPreflight(call.method(), call.headers())) {
            return origins.allowPreflight(call.headers(), call.response().responseHeaders())
                    ? call.response().status(204).send()
                    : call.send(AllowedOrigins.REFUSED);
        }
        Target target = Target.of(call.method(), call.request().uri(), call.hasBody(), pages::fresh);
        if (target == null) {
            return call.send(AnswerHeaders.MALFORMED);
        }
        long startNanos = System.nanoTime();
        reports.begin(call, target, startNanos);
        return Mono.defer(() -> check(call, target))
                .onErrorResume(fault -> call.canAnswer(), fault -> call.send(Faults.answer(fault, call.id())))
                .doFinally(signal -> {
                    call.answered();
                    metrics.record(target.timedAs(), signal, call.response(), startNanos);
                    reports.end(call, target, startNanos);
                })
                .contextWrite(context -> call.trace().addTo(context.put(RequestId.FIELD, call.id())));
    }

    private Mono<Void> check(ClientCall call, Target target) {
        target.checkSpelling();
        if (!target.isApi()) {
            return webFlux.serveFile(call, target.path());
        }
        call.checkLength(target.maxBodyBytes());
        if (target.access() == Access.PUBLIC) {
            if (call.method().equals("GET")
                    && PictureCache.isPicture(call.request().uri())) {
                return answerPicture(call, call.request().uri());
            }
            // A webhook is never limited, since a payment that is refused may come again too late.
            return target.path().startsWith("/api/v1/webhooks/")
                    ? answer(call, target)
                    : answerIfAllowed(call, target, limiter.byAddress(call.peer(), call.forwardedFor()));
        }
        // If the token's key must be fetched first, other requests wait for the same fetch. So it is never cancelled.
        CompletableFuture<Void> keyFetched = tokens.readyFor(call.authorization());
        return keyFetched.isDone()
                ? identify(call, target)
                : Mono.fromFuture(keyFetched, true)
                        .publishOn(Schedulers.parallel())
                        .then(Mono.defer(() -> identify(call, target)));
    }

    /** A picture in memory costs as little as a file, so only one that must be fetched counts against a limit. */
    private Mono<Void> answerPicture(ClientCall call, String uri) {
        Allowance allowance = pictures.has(uri) ? null : limiter.forPicture(call.peer(), call.forwardedFor());
        return allowance != null && allowance.refused()
                ? refuse(call, allowance)
                : pictures.read(uri, call.id()).flatMap(call::send);
    }

    private Mono<Void> identify(ClientCall call, Target target) {
        Caller caller = tokens.identify(call.authorization());
        if (tokens.isOnlyForWarmUp(caller) && !isOfAWarmUp(target.path())) {
            throw TokenVerifier.sharedSecretIsOff();
        }
        target.access().check(caller);
        if (target.attempt() != null) {
            // The sale charges the limits later, because a sold-out answer is cheaper than a look at the buckets.
            return rush.answer(new AttemptCall(caller, target.attempt(), call, limiter))
                    .flatMap(call::send);
        }
        Allowance own = limiter.signedIn(caller);
        // Guest tokens are free, and a bot has many accounts. So carts and sales are limited by address as well.
        boolean byAddressToo = !own.refused()
                && (target.path().startsWith(Access.CART) || target.path().startsWith(Access.SALE));
        return answerIfAllowed(
                call, target, byAddressToo ? own.tighter(limiter.byAddress(call.peer(), call.forwardedFor())) : own);
    }

    /** In a warm-up's paths, the id of a sale or an order comes first. */
    private static boolean isOfAWarmUp(String path) {
        return Ids.isScratchSale(path.replaceFirst("^/api/v1/(sales|orders)/", ""));
    }

    private Mono<Void> answerIfAllowed(ClientCall call, Target target, Allowance allowance) {
        if (allowance.refused()) {
            return refuse(call, allowance);
        }
        // A public answer does not show the quota, because a CDN would hand one client's numbers to all.
        if (target.access() != Access.PUBLIC) {
            allowance.headers(call.response().responseHeaders()::set);
        }
        return answer(call, target);
    }

    private static Mono<Void> refuse(ClientCall call, Allowance allowance) {
        allowance.headers(call.response().responseHeaders()::set);
        return call.send(allowance.refusal());
    }

    private Mono<Void> answer(ClientCall call, Target target) {
        if (target.freshPage() != null) {
            return call.send(target.freshPage());
        }
        boolean reads = call.method().equals("GET");
        if (reads && target.path().equals("/api/v1/time")) {
            long nowMs = clock.millis();
            return call.send(Answer.of(200, new ServerTime(Instant.ofEpochMilli(nowMs), nowMs)));
        }
        if (target.access() == Access.ADMIN_WRITE) {
            call.whenAnswered(pages::adminHasChangedSomething);
        }
        if (target.isUpload()) {
            return webFlux.stream(call, target.maxBodyBytes());
        }
        PageKey page = reads ? PageKey.of(call.request().uri()) : null;
        return call.body()
                .flatMap(body -> page == null
                        ? batched.ask(call, target.rawPath(), body)
                                .flatMap(answer -> answer.equals(RequestBatch.SEND_ALONE)
                                        ? webFlux.forward(call, body)
                                        : call.send(answer))
                        : pages.read(page, call.id())
                                .singleOptional()
                                .flatMap(copy -> copy.isEmpty() ? webFlux.forward(call, body) : call.send(copy.get())));
    }
}
