package profile

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"diwall/server/origin"
	"diwall/server/policy"
)

// schema lists every key of a profile, with its bounds and where it goes in p.
func schema(p *Profile) reader {
	return object(keys{
		"schema_version":      integer(new(int), 1, 1, 1),
		"allowed_origins":     atMost(MaxAllowedOrigins, list(&p.AllowedOrigins, ReasonBadOrigin, origin.ParsePattern)),
		"confirm_each_change": list(&p.ConfirmEachChange, ReasonBadOrigin, origin.ParsePattern),
		"local_model_origins": list(&p.LocalModelOrigins, ReasonBadOrigin, exactPattern),
		"origin_policy":       text(&p.OriginPolicy, oneOf(policy.Strict, policy.Discovery, policy.Open)),
		"secrets_dir":         text(&p.SecretsDir, absolutePath),
		"secrets_crypt_dir":   orNull(text(&p.SecretsCryptDir, absolutePath)),
		"browser": object(keys{
			"family":      text(&p.Browser.Family, oneOf("chrome", "chromium", "brave")),
			"profile_dir": text(&p.Browser.ProfileDir, absolutePath),
			"debug_port":  port(&p.Browser),
			"auto_start":  boolean(&p.Browser.AutoStart),
			"headless":    boolean(&p.Browser.Headless),
			"executable":  text(&p.Browser.Executable, program),
		}),
		"limits": object(keys{
			"min_action_delay_ms":     integer(&p.Limits.MinActionDelay, 0, 60_000, time.Millisecond),
			"max_actions_per_session": integer(&p.Limits.MaxActions, 1, 100_000, 1),
			"max_pages_per_session":   integer(&p.Limits.MaxPages, 1, 100_000, 1),
			"client_timeout_s":        integer(&p.Limits.ClientTimeout, 1, 3600, time.Second),
			"confirmation_timeout_s":  integer(&p.Limits.ConfirmationTimeout, 1, 90, time.Second),
		}),
		"declarations": object(keys{
			"local_model_client":           boolean(&p.Declarations.LocalModelClient),
			"client_does_not_auto_confirm": boolean(&p.Declarations.ClientDoesNotAutoConfirm),
		}),
		"permissions": object(keys{
			"mode":              text(&p.Permissions.Mode, policy.ParseMode),
			"allowed_tools":     list(&p.Permissions.Rules.Allowed, ReasonSchema, policy.ParseTool),
			"disallowed_tools":  list(&p.Permissions.Rules.Disallowed, ReasonSchema, policy.ParseTool),
			"read_only_origins": list(&p.Permissions.ReadOnlyOrigins, ReasonBadOrigin, origin.ParsePattern),
			"intents":           atMost(MaxIntents, list(&p.Permissions.Intents, ReasonSchema, ParseIntent)),
			"classifier":        classifier(&p.Permissions.Classifier),
		}),
		"packs":       list(&p.Packs, ReasonSchema, policy.ParsePack),
		"language":    text(&p.Language, oneOf(languages...)),
		"upload_dirs": list(&p.UploadDirs, ReasonSchema, absolutePath),
	})
}

func port(into *Browser) reader {
	return func(n node) error {
		into.PortIsDefault = false
		return integer(&into.DebugPort, 1024, 65535, 1)(n)
	}
}

func classifier(into **Classifier) reader {
	return func(n node) error {
		found := &Classifier{}
		err := object(keys{
			"url":         text(&found.URL, endpoint),
			"model":       text(&found.Model, func(name string) (string, error) { return name, nil }),
			"api_key_env": text(&found.APIKeyEnv, variableName),
		})(n)
		if err != nil {
			return err
		}
		if found.URL == "" || found.Model == "" {
			return n.refuse(ReasonSchema, `it needs both "url" and "model"`)
		}
		*into = found
		return nil
	}
}

// ParseIntent trims a stated intent and checks its length.
func ParseIntent(intent string) (string, error) {
	intent = strings.TrimSpace(intent)
	if length := utf8.RuneCountInString(intent); length == 0 || length > MaxIntentLength {
		return "", fmt.Errorf("an intent takes 1 to %d characters, not %d", MaxIntentLength, length)
	}
	return intent, nil
}

func exactPattern(entry string) (origin.Pattern, error) {
	exact, err := origin.ParseExact(entry)
	return origin.Exactly(exact), err
}

func oneOf[T ~string](choices ...T) func(string) (T, error) {
	return func(written string) (T, error) {
		for _, choice := range choices {
			if strings.EqualFold(written, string(choice)) {
				return choice, nil
			}
		}
		return "", fmt.Errorf("it must be one of %q", choices)
	}
}

func absolutePath(path string) (string, error) {
	if !filepath.IsAbs(path) || strings.ContainsRune(path, 0) {
		return "", errors.New("it must be a whole path from /; ~ and variables are not expanded")
	}
	return filepath.Clean(path), nil
}

// program accepts a name to look for on PATH, or an absolute path.
func program(name string) (string, error) {
	if name != "" && !strings.ContainsAny(name, "/\x00") {
		return name, nil
	}
	return absolutePath(name)
}

func endpoint(address string) (string, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return "", errors.New("it must be an http or https address, such as http://127.0.0.1:11434/v1")
	}
	if parsed.User != nil {
		return "", errors.New(`the profile holds no secret; remove the user info and name a variable in "api_key_env"`)
	}
	return address, nil
}

func variableName(name string) (string, error) {
	if name == "" || strings.Trim(strings.ToUpper(name), "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != "" {
		return "", errors.New("it must be the name of an environment variable, such as OPENAI_API_KEY, and never the key itself")
	}
	return name, nil
}
