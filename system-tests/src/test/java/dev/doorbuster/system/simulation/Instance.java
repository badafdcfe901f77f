package dev.doorbuster.system.simulation;

import dev.doorbuster.common.jobs.Broadcasts;
import dev.doorbuster.common.jobs.JobThreads;
import dev.doorbuster.common.jobs.RunningSales;
import dev.doorbuster.common.jobs.SaleSignals;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.common.shipping.ShippingProfiles;
import dev.doorbuster.common.sync.GateSync;
import dev.doorbuster.common.tracing.Tracing;
import dev.doorbuster.common.warmup.Exercise;
import dev.doorbuster.common.warmup.WarmUp;
import dev.doorbuster.order.OrderApplication;
import dev.doorbuster.seckill.SeckillApplication;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.annotation.Annotation;
import java.time.Clock;
import java.util.Currency;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionBuilder;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.context.annotation.CommonAnnotationBeanPostProcessor;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.stereotype.Component;
import org.springframework.util.ClassUtils;

/** One process of a service: its real beans with their own memory, made on demand. Nothing runs unless it is called. */
final class Instance {

    private static final List<Class<?>> COMPONENTS = find(Component.class);
    private static final List<Class<?>> SETTINGS = find(ConfigurationProperties.class);

    final String name;
    final Wire wire;
    /** How often a signal or a job has asked for the running sales to be read again. Here only a step reads them. */
    final AtomicInteger wakeUps = new AtomicInteger();

    private final Stores stores;
    private DefaultListableBeanFactory beans;

    Instance(String name, Stores stores, Wire wire) {
        this.name = name;
        this.stores = stores;
        this.wire = wire;
        forgetAll();
    }

    /** As after a kill. */
    void forgetAll() {
        beans = new DefaultListableBeanFactory(stores.ledger.getBeanFactory());
        beans.addBeanPostProcessor(new CommonAnnotationBeanPostProcessor());
        beans.registerSingleton("redis", wire);
        beans.registerSingleton("connections", stores.connections);
        beans.registerSingleton("metrics", new SimpleMeterRegistry());
        beans.registerSingleton("tracing", Tracing.OFF);
        beans.registerSingleton("shop", new ShopSettings(Currency.getInstance("USD")));
        beans.registerSingleton("listeners", (ApplicationEventPublisher) event -> {});
        beans.registerSingleton("jobThreads", new JobThreads(bean(Clock.class)) {
            /** A job runs within the step that submits it. */
            @Override
            protected Pool newPool(Class<?> owner, int threads) {
                return owner == RunningSales.class
                        ? (delayMs, read) -> wakeUps.incrementAndGet()
                        : (delayMs, job) -> job.run();
            }
        });
        Stream.concat(COMPONENTS.stream(), Stream.of(RunningSales.class, Broadcasts.class, SaleSignals.class))
                .forEach(type -> beans.registerBeanDefinition(
                        type.getName(),
                        BeanDefinitionBuilder.rootBeanDefinition(type)
                                .setAutowireMode(AbstractBeanDefinition.AUTOWIRE_CONSTRUCTOR)
                                .getBeanDefinition()));
        SETTINGS.forEach(this::defineWithDefaults);
    }

    void shutDown() {
        beans.destroySingletons();
    }

    <T> T bean(Class<T> type) {
        return beans.getBean(type);
    }

    /** Gives the typed calls into one package, as in {@code seckill.steps(SaleSteps::new).end(saleId)}. */
    <T> T steps(Function<BeanFactory, T> ofPackage) {
        return ofPackage.apply(beans);
    }

    void readRunningSales() {
        bean(RunningSales.class).read();
    }

    double count(String counter) {
        return bean(MeterRegistry.class).counter(counter).count();
    }

    private <T> void defineWithDefaults(Class<T> type) {
        beans.registerBeanDefinition(
                type.getName(), new RootBeanDefinition(type, () -> new Binder().bindOrCreate("doorbuster", type)));
    }

    /** Leaves out the warm-up's exercises, which need a web server. */
    private static List<Class<?>> find(Class<? extends Annotation> annotation) {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(annotation));
        return Stream.of(
                        GateSync.class,
                        ShippingProfiles.class,
                        WarmUp.class,
                        SeckillApplication.class,
                        OrderApplication.class)
                .flatMap(root -> scanner.findCandidateComponents(root.getPackageName()).stream())
                .<Class<?>>map(found -> ClassUtils.resolveClassName(found.getBeanClassName(), null))
                .filter(type -> !Exercise.class.isAssignableFrom(type))
                .toList();
    }
}
