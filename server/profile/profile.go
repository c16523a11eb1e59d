// Package profile finds, reads, checks and edits the operator's profile.
package profile

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"time"

	"diwall/server/origin"
	"diwall/server/policy"
)

// The bounds of a profile.
const (
	MaxBytes          = 256 << 10
	MaxAllowedOrigins = 200
	MaxIntents        = 20
	MaxIntentLength   = 2000
)

// Profile is a valid profile with its defaults filled in. It is shared between calls and must not be changed.
type Profile struct {
	AllowedOrigins    origin.List
	ConfirmEachChange origin.List
	// LocalModelOrigins holds exact origins only.
	LocalModelOrigins origin.List
	OriginPolicy      policy.OriginPolicy
	// SecretsDir and SecretsCryptDir are clean absolute paths, or empty.
	SecretsDir      string
	SecretsCryptDir string
	Browser         Browser
	Limits          Limits
	Declarations    Declarations
	Permissions     Permissions
	Packs           []string
	// Language is "en", "fr", "es" or "de".
	Language   string
	UploadDirs []string
}

// Browser says which browser to attach to. Family, ProfileDir and Executable are empty unless the profile sets them.
type Browser struct {
	Family     string
	ProfileDir string
	Executable string
	DebugPort  int
	// PortIsDefault says that the profile names no port.
	PortIsDefault bool
	AutoStart     bool
	Headless      bool
}

// Limits bound one server process.
type Limits struct {
	MinActionDelay      time.Duration
	MaxActions          int
	MaxPages            int
	ConfirmationTimeout time.Duration
	// ClientTimeout is how long a call waits for the operator before it returns and leaves the question open.
	ClientTimeout time.Duration
}

// Declarations are the operator's statements about the client, which the server cannot verify.
type Declarations struct {
	LocalModelClient         bool `json:"local_model_client"`
	ClientDoesNotAutoConfirm bool `json:"client_does_not_auto_confirm"`
}

// Permissions say what is authorised.
type Permissions struct {
	// Mode is empty unless the profile sets it; see policy.ModeInForce.
	Mode    policy.Mode
	Rules   policy.Rules
	Intents []string
	// ReadOnlyOrigins are the sites on which the mode is plan, whatever it is elsewhere.
	ReadOnlyOrigins origin.List
	// Classifier is nil unless the profile names one.
	Classifier *Classifier
}

// Classifier is an OpenAI-compatible endpoint.
type Classifier struct {
	URL   string
	Model string
	// APIKeyEnv names the environment variable that holds the key, if one is needed.
	APIKeyEnv string
}

var languages = []string{"en", "fr", "es", "de"}

// Default returns what the profile {} means.
func Default() *Profile {
	return &Profile{
		OriginPolicy: policy.Strict,
		Browser:      Browser{DebugPort: 9222, PortIsDefault: true, AutoStart: true},
		Limits: Limits{
			MinActionDelay: 250 * time.Millisecond, MaxActions: 200, MaxPages: 50,
			ConfirmationTimeout: 90 * time.Second, ClientTimeout: 50 * time.Second,
		},
		Language: localeLanguage(),
	}
}

// Sites returns what policy.Admit needs.
func (p *Profile) Sites() policy.Sites {
	return policy.Sites{Policy: p.OriginPolicy, Allowed: p.AllowedOrigins}
}

func localeLanguage() string {
	language := strings.ToLower(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
	if end := strings.IndexAny(language, "_-.@"); end >= 0 {
		language = language[:end]
	}
	if slices.Contains(languages, language) {
		return language
	}
	return "en"
}
