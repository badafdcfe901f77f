package dev.doorbuster.seckill.outcome;

import dev.doorbuster.common.batch.BatchHandler;
import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.batch.StandingRoute;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.seckill.outcome.FindOutcome.Question;
import java.util.Objects;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A whole crowd asks for its places after a shuffle or a draw, so a gateway sends those requests in batches. */
@Configuration(proxyBeanMethods = false)
class StandingBatches {
    @Bean
    BatchHandler standingsInBatches(TokenVerifier tokens, FindOutcome outcomes) {
        return new BatchHandler(
                RequestBatch.Kind.STANDINGS,
                requests -> Outcomes.of(requests)
                        .each(request -> question(tokens, request))
                        .togetherBy(Question::saleId, outcomes::of)
                        .answers(200));
    }

    private static Question question(TokenVerifier tokens, RequestBatch.Member request) {
        String buyerId = tokens.verify(request.authorization()).id();
        StandingRoute route = StandingRoute.of(request.route());
        if (route == null) {
            throw Outcomes.sendAlone();
        }
        return new Question(route.saleId(), buyerId, Objects.requireNonNull(request.authorization()), route.sku());
    }
}
