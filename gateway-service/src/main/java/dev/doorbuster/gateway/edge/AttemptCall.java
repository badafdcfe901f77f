package dev.doorbuster.gateway.edge;

import dev.doorbuster.common.attempt.Attempt;
import dev.doorbuster.common.attempt.Purchase;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.gateway.ratelimit.Allowance;
import dev.doorbuster.gateway.ratelimit.RateLimiter;
import dev.doorbuster.gateway.rush.AttemptPath;
import dev.doorbuster.gateway.rush.Visit;
import io.netty.handler.codec.http.HttpHeaderNames;
import reactor.core.publisher.Mono;

/** A call that is an entry or a purchase, in the form in which the class {@code Rush} takes it. */
record AttemptCall(Caller buyer, AttemptPath path, ClientCall call, RateLimiter limiter) implements Visit {
    @Override
    public Allowance chargeLimits() {
        Allowance allowance = limiter.attempt(buyer, call.peer(), call.forwardedFor());
        allowance.headers(call.response().responseHeaders()::set);
        return allowance;
    }

    @Override
    public String authorization() {
        return call.authorization();
    }

    @Override
    public boolean blocked() {
        return limiter.blocks(buyer, call.peer(), call.forwardedFor());
    }

    @Override
    public void afterThisTurn(Runnable task) {
        call.channel().eventLoop().execute(task);
    }

    @Override
    public Mono<Attempt> read() {
        String entry = path.entry();
        if (entry == null) {
            return call.body().map(body -> Attempt.toEnter(call.authorization(), body, path.waitlist()));
        }
        IdempotencyKey key = IdempotencyKey.fromHeader(call.headers().get(IdempotencyKey.HEADER));
        return call.body().map(body -> new Attempt(call.authorization(), Purchase.parse(entry, key, body)));
    }

    @Override
    public Mono<Attempt> readForTicket() {
        return read().map(attempt -> attempt.inLanguage(call.headers().get(HttpHeaderNames.ACCEPT_LANGUAGE)));
    }
}
