package dev.doorbuster.common.request;

import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.constraints.NotBlank;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Checks every {@code @NotBlank} of the API. The standard check takes a name made of no-break or zero-width spaces,
 * which would print as nothing on a parcel. This one asks for a character that can be seen.
 */
public final class VisibleText implements ConstraintValidator<NotBlank, CharSequence> {
    // Anything but spaces, control and format characters, marks that need a letter, Hangul fillers and blank Braille.
    private static final Pattern VISIBLE =
            Pattern.compile("[^\\p{Z}\\p{Cc}\\p{Cf}\\p{Mn}\\x{115F}\\x{1160}\\x{3164}\\x{FFA0}\\x{2800}]");

    @Override
    public boolean isValid(@Nullable CharSequence text, ConstraintValidatorContext context) {
        return text != null && VISIBLE.matcher(text).find();
    }
}
