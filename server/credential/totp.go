package credential

import (
	"errors"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"
)

var errSeed = errors.New("totp must be a base32 key or an otpauth://totp/ address")

// generator makes the one-time codes of one seed.
type generator struct {
	seed    string
	options totp.ValidateOpts
}

// parseGenerator takes a seed as sites show it, in groups and in either case, or as a QR code holds it.
func parseGenerator(text string) (generator, error) {
	parsed := generator{seed: strings.TrimSpace(text)}
	if strings.HasPrefix(strings.ToLower(parsed.seed), "otpauth:") {
		key, err := otp.NewKeyFromURL(parsed.seed)
		if err != nil || !strings.EqualFold(key.Type(), "totp") || key.Digits() < 5 || key.Digits() > 10 {
			return generator{}, errSeed
		}
		parsed = generator{key.Secret(), totp.ValidateOpts{
			Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm(), Encoder: key.Encoder(),
		}}
	}
	parsed.seed = strings.ToUpper(strings.Trim(strings.ReplaceAll(strings.Join(strings.Fields(parsed.seed), ""), "-", ""), "="))
	if _, err := parsed.code(time.Unix(0, 0)); err != nil || parsed.seed == "" {
		return generator{}, errSeed
	}
	return parsed, nil
}

func (g generator) code(at time.Time) (string, error) {
	return totp.GenerateCodeCustom(g.seed, at, g.options)
}
