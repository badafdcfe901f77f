package dev.doorbuster.system.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/**
 * Marks a test that needs the services as processes, because it kills one, reads their logs or runs a command on the
 * stack. These tests run only with {@code -Dall}, after the others.
 */
@Tag("packaged")
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
public @interface Packaged {}
