package dev.doorbuster.order.events;

import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import dev.doorbuster.common.broker.BrokerConnections;
import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.util.function.Function;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** No receiver counts towards health, and none holds up an order: the events wait in MySQL. */
@Configuration(proxyBeanMethods = false)
class PushConfiguration {
    @Bean
    Function<Receiver, PushEvents> pushes(
            Feed feed,
            FeedTable cursors,
            MeterRegistry metrics,
            RunningSales running,
            JobThreads threads,
            Clock clock) {
        return receiver -> new PushEvents(receiver, feed, cursors, metrics, running, threads, clock);
    }

    @Bean
    @ConditionalOnExpression("environment.getProperty('doorbuster.events-url', '') != ''")
    PushEvents pushToWebhook(EventSettings settings, Clock clock, Function<Receiver, PushEvents> pushes)
            throws EmptyWebhookSecretException {
        return pushes.apply(new WebhookReceiver(URI.create(settings.eventsUrl()), settings.signer(), clock));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnExpression(BrokerConnections.CONFIGURED)
    static class Broker {
        @Bean
        BrokerReceiver brokerReceiver(CachingConnectionFactory connections, MeterRegistry metrics) {
            return new BrokerReceiver(connections, metrics);
        }

        @Bean
        CachingConnectionFactory brokerConnections(Environment environment) throws GeneralSecurityException {
            return BrokerConnections.to(environment);
        }

        @Bean
        PushEvents pushToBroker(BrokerReceiver receiver, Function<Receiver, PushEvents> pushes) {
            return pushes.apply(receiver);
        }
    }
}
