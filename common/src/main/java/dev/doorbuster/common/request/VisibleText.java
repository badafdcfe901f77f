package dev.doorbuster.common.request;

import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.constraints.NotBlank;
import org.jspecify.annotations.Nullable;

/**
 * Checks every {@code @NotBlank} of the API. The standard check takes a name made of no-break or zero-width spaces,
 * which would print as nothing on a parcel. This one asks for a character that can be seen.
 */
public final class VisibleText implements ConstraintValidator<NotBlank, CharSequence> {
    @Override
    public boolean isValid(@Nullable CharSequence text, ConstraintValidatorContext context) {
        return text != null && !Invisible.isAll(text);
    }
}
