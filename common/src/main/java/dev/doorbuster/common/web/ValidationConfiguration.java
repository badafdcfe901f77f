package dev.doorbuster.common.web;

import dev.doorbuster.common.request.VisibleText;
import jakarta.validation.constraints.NotBlank;
import org.hibernate.validator.HibernateValidatorConfiguration;
import org.hibernate.validator.cfg.ConstraintMapping;
import org.springframework.boot.validation.autoconfigure.ValidationConfigurationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Sets up the one validator that both the ordinary routes and the batches use. */
@Configuration(proxyBeanMethods = false)
class ValidationConfiguration {
    @Bean
    static ValidationConfigurationCustomizer invisibleTextIsBlank() {
        return configuration -> {
            var hibernate = (HibernateValidatorConfiguration) configuration;
            ConstraintMapping mapping = hibernate.createConstraintMapping();
            mapping.constraintDefinition(NotBlank.class)
                    .includeExistingValidators(false)
                    .validatedBy(VisibleText.class);
            hibernate.addMapping(mapping);
        };
    }
}
