package dev.doorbuster.system.simulation;

import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.common.jobs.JobThreads;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Currency;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionBuilder;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.context.annotation.CommonAnnotationBeanPostProcessor;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.util.ClassUtils;

/** One process of a service: its real beans with their own memory, made on demand. Nothing runs unless it is called. */
final class Instance {

    private static final Set<BeanDefinition> COMPONENTS = Stream.of("common.sync", "common.warmup", "seckill", "order")
            .flatMap(name -> new ClassPathScanningCandidateComponentProvider(true)
                    .findCandidateComponents("dev.doorbuster." + name).stream())
            // The warm-up's exercises, which need a web server.
            .filter(component -> !component.getBeanClassName().contains(".Scratch"))
            .filter(component -> !component.getBeanClassName().equals(JobThreads.class.getName()))
            .collect(Collectors.toSet());

    final String name;
    final Wire wire;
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
        beans.registerSingleton("metrics", new SimpleMeterRegistry());
        beans.registerSingleton("shop", new ShopSettings(Currency.getInstance("USD")));
        beans.registerSingleton("jobThreads", new JobThreads() {
            /** A job runs within the step that submits it. */
            @Override
            protected Executor newThreads(String kind) {
                return Runnable::run;
            }
        });
        COMPONENTS.forEach(component -> define(component.getBeanClassName()));
        define("dev.doorbuster.common.warmup.WarmUpSettings", 0);
        define("dev.doorbuster.seckill.claim.ClaimSettings", 1000);
    }

    void shutDown() {
        beans.destroySingletons();
    }

    /** By the class's simple name, since most are package-private. */
    Object bean(String type) {
        return beans.getBean(type);
    }

    <T> T bean(Class<T> type) {
        return beans.getBean(type);
    }

    Object call(String type, String method, Object... arguments) {
        return ReflectionTestUtils.invokeMethod(bean(type), method, arguments);
    }

    double count(String counter) {
        return bean(MeterRegistry.class).counter(counter).count();
    }

    private void define(String className, Object... arguments) {
        BeanDefinitionBuilder definition = BeanDefinitionBuilder.rootBeanDefinition(className)
                .setAutowireMode(AbstractBeanDefinition.AUTOWIRE_CONSTRUCTOR);
        Stream.of(arguments).forEach(definition::addConstructorArgValue);
        beans.registerBeanDefinition(ClassUtils.getShortName(className), definition.getBeanDefinition());
    }
}
